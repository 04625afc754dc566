"""The stacks of chips on and beside the betting spots."""
