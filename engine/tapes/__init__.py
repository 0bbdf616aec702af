"""Chart-only play in a compiled loop, and the compact record that it leaves."""
