"""Django looks for the admin's pages here; they live with their subjects."""

import broadcast.overlay.admin  # noqa: F401
