"""A heads-up solver for the flop, turn and river. docs/solver.md gives the method."""
