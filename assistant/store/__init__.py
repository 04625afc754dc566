"""What is kept on disk: the journal, pictures and accounts."""
