"""Measuring and teaching minds."""
