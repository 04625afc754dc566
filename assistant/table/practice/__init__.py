"""Drills for a trainee: rounds that deal themselves, questions about them, and a score."""
