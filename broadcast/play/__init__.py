"""A person's seat: choosing opponents, playing, and the report afterwards."""
