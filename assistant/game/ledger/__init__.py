"""What the screen has ordered taken or paid on each box, and what is owed once that turns out wrong."""
