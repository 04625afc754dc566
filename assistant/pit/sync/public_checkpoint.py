"""How a round opened, as far as anyone may know: its checkpoint, less what has left the shoe."""

import json
from collections.abc import Container

from assistant.game import Game
from assistant.store.journal.entries import Entry

# Named one by one, so that whatever a checkpoint comes to hold is withheld until it is added here.
_PUBLIC = ("version", "round", "rules", "night", "seats")
_PUBLIC_OF_SHOE = ("number", "used", "burns_owed", "cut", "empty")


def public_part(checkpoint: Entry, hidden: Container[int]) -> str:
    whole = json.loads(checkpoint.text)
    part = {key: whole[key] for key in _PUBLIC}
    part["shoe"] = {key: whole["shoe"][key] for key in _PUBLIC_OF_SHOE}
    part["spare"] = [[id, "??" if id in hidden else line, mark] for id, line, mark in whole["spare"]]
    return json.dumps(part, separators=(",", ":"))


def game_before(opening: Entry) -> Game:
    """A game about to open that round, with a shoe of which nothing is known."""
    return Game.restore(json.loads(opening.text))
