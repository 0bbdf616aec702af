"""The rooms, the lobby that fills them, and the clock that they run on."""
