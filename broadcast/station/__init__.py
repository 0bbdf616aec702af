"""The channel: a weekly grid, its guide, and the playout that keeps to it."""
