"""Renders chips, and trains the network that finds their stacks."""
