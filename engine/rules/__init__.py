"""No-limit hold'em: the betting kernel, its Python face, and the shape of a game."""
