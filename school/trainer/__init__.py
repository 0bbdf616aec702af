"""The viewer's trainer: a spot of the day, drills, and a record of one's own."""
