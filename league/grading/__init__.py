"""Final grades: the job that gives them after each game, and the same for anyone's hands."""
