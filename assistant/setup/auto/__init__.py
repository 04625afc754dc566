"""Finding a table's layout from footage of play, with no calibration. `layout.find_layout` does it."""
