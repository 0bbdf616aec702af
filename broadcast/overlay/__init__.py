"""The scenes that a stream is made of, and the studio's state that they obey."""
