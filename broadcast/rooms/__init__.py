"""The list of Rooms, and a Room before it starts."""
