"""Twitch chat as votes. Only twitch.py ever holds a message, and only tokens and counts come out."""
