"""Teaching the reader: rendered scenes, training and evaluation. Not in the wheel."""
