"""Putting a round right after a slip, and asking the croupier where one may have happened."""
