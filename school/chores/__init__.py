"""What the School does unasked on a running server, and the limits on that."""
