"""A house that plays by itself, with no hardware, login or network."""
