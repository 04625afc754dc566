"""A table's append-only, hash-chained record, and the check of it."""
