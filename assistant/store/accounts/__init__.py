"""People, their passwords and PINs, and the tokens issued to them."""
