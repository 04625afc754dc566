"""The renderer of training scenes, training, and evaluation."""
