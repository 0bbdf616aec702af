"""One hand, a step at a time."""
