"""Cards, rules and the record of a game. No Django, no clock, no network."""
