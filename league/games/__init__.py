"""Games: their log, their turns, and the feed that audiences watch."""
