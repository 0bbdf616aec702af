"""The live table: its page, and the socket that feeds it."""
