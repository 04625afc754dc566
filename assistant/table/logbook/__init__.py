"""What is recorded at a table besides its cards and its money: calls, incidents and acknowledgements."""
