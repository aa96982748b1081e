"""Giving every word of a text its reading and sense."""
