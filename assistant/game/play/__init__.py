"""Playing a round: a fold of its steps into one `RoundState`."""
