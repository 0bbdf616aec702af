"""The Tournament of Champions: six events, their winners at one final, and the points."""
