"""What a pro keeps from its own play: notes by spot, and a book of its own."""
