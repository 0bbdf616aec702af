"""Minds: an observation goes in and a decision comes out."""
