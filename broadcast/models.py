"""Django looks for models here; they live with their subjects."""
