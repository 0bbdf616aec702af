"""A tournament played round by round: charts compiled, other minds in ordinary turns, and all of it aired later."""
