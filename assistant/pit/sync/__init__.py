"""Carries each table's journal to the pit's database, and rulings back."""
