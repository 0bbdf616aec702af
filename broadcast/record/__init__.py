"""Lists of games and hands, and a game's own page."""
