"""The record of a game: typed events, who may see them, the hash chain, and verification."""
