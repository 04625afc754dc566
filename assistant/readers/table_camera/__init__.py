"""A camera above the table: which cards lie where. It knows no blackjack."""
