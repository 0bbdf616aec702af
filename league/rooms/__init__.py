"""Seats that call in: Rooms for remote agents, and a chair for a person."""
