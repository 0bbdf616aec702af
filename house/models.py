"""Django looks for models here; they live with their subjects."""

from house.ledger.models import Account, Entry, Head

__all__ = ["Account", "Entry", "Head"]
