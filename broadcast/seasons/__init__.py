"""The Tournament of Champions: the rail, events, standings and the hall."""
