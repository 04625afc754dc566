"""Putting a round right after a slip."""
