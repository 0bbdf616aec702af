"""What the pros decide for themselves, once a day: where to play, and whether to back one another."""
