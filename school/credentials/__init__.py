"""What the record says of each mind, tallied nightly."""
