"""Finds and names playing cards in a picture."""

from assistant.readers.recognition.pairing import pair_indices
from assistant.readers.recognition.recognizer import Recognizer
from assistant.readers.recognition.seen import CornerIndex, SeenCard

__all__ = ["CornerIndex", "Recognizer", "SeenCard", "pair_indices"]
