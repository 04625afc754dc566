"""A table's shift: its float, fills, credits, drop and tips. No I/O, no clock, and nothing of `undo`."""
