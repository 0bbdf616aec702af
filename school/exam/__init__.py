"""The weekly Exam: every pro on the same hundred spots."""
