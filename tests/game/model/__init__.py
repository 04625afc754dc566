"""A plain model of a table, its slips and its staff. Only `screen` and the tests import the game."""
