"""What `league up` runs besides the pages."""
