"""Rounds, alerts and totals, derived from the pit's copy of the journals."""
