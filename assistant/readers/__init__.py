"""Devices in, sightings out. Nothing here knows blackjack."""
