"""A mind sitting some of the pack's spots, for the gate or the Exam."""
