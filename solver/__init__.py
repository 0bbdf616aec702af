"""Equity, the postflop solver and the verdict on a decision. No Django."""
