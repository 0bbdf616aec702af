"""The Engine: the Book, and the layers that may move its decision."""
