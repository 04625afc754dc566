"""Finds and names playing cards in a picture."""

from assistant.readers.recognition.seen import Index, SeenCard

__all__ = ["Index", "SeenCard"]
