"""The hall in three dimensions. Python works out what lies on the felt, and static/broadcast/stage draws it."""
