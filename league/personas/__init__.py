"""A pro's persona through its versions, and what else its model is handed at the table."""
