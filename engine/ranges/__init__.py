"""A range is a weight from 0 to 1 for each of the 1,326 combos."""
