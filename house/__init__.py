"""Money and who plays for it."""
