"""The croupier's display and a table's API."""
