"""Every chip, on one double-entry, hash-chained, append-only book."""
