"""Duplicate matches between two minds, with the luck taken out."""
