"""Replaying files through the same table as live play."""
