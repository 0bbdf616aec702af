"""The live table: its pages, the overlay, and the socket that feeds them."""
