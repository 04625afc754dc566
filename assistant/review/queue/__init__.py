"""The queue of footage to review. Each review is a folder, with its settings and a journal of its own."""
