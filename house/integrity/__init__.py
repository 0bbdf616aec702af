"""Tell automated play from human play, and score detectors as Poker44 does."""
