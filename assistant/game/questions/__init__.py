"""What the croupier is asked, without stopping play. A question never changes the round by itself."""
