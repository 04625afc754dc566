"""What screens, reports and people are told of a round. Hidden cards are masked here."""
