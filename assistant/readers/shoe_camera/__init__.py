"""The camera at the shoe: each pass of a card becomes one card, or one unread card."""
