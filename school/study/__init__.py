"""The study page: solve a spot, walk its tree, lock a decision and solve again."""
