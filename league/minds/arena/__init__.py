"""The decision contract of pokertools-arena, as a way of asking a model: its state, its menus and its forms."""
