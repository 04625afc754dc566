"""One running table: it orders inputs, journals them, steps the game and publishes the view."""
