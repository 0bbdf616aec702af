"""The public browser for the preflop tables."""
