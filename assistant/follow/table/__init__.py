"""Following a table camera: the round is made to match its estimate of the felt."""
