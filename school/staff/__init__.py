"""The staff page that seats minds and starts a table, a match or a run."""
