"""The Bench: a pack of solved spots, a mind that sits it, and the scores."""
