"""The commentators: what they say about frames, what may not be said on air, and every character's voice."""
