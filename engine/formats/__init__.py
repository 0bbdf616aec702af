"""Hand histories as other programs read and write them."""
