"""Sightings and the current round in; table-log lines, or questions for the croupier, out."""
