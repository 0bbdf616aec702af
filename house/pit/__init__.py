"""Games with a right answer, as a benchmark of how a mind handles risk."""
