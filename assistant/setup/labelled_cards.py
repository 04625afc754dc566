"""The cards that the croupier named or put right, as a labelled set of the readers' own pictures."""

import json
from collections.abc import Container, Iterator
from itertools import islice
from typing import IO, NamedTuple
from zipfile import ZipFile

from assistant.game import parse
from assistant.game.faces import FACE_DOWN, Face
from assistant.game.inputs import Answer, Draw, Holds, Input, Ruling, SetFace, Turn
from assistant.game.play.stated_cards import may_be
from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal
from assistant.store.pictures import Pictures
from assistant.table.history import revisit

VERSION = 1
MOST_CARDS = 10_000


class FixedCard(NamedTuple):
    seen: Entry  # The reader's line, with its picture.
    face: str


def fixed_cards(journal: Journal, hidden: Container[int]) -> Iterator[FixedCard]:
    """Newest round first, and as each round now stands: a fix that was undone is none."""
    corrected = {
        entry.round
        for entry in journal.entries()
        if entry.kind == "input" and entry.round and _is(entry, Ruling, SetFace, Holds, Answer)
    }
    for number in sorted(corrected, reverse=True):
        pictured = [
            entry for entry in journal.round_entries(number) if entry.kind == "input" and entry.picture
        ]
        round = revisit(journal, number).find(number) if pictured else None
        if round is None or not round.finished or round.doubts:
            continue
        felt = round.felt
        named = [card for card in felt.cards if card.fixed and card.face.value and card not in felt.displaced]
        for card in named:
            seen = None if felt.hides(card) else _face_up(card.id, pictured)
            shown = seen and card.id not in hidden and seen.seq not in hidden
            if seen and shown and not _was_moved(seen, [other.face for other in named if other is not card]):
                yield FixedCard(seen, card.face.name)


def _was_moved(seen: Entry, named: list[Face]) -> bool:
    """A face that is then given to another card was read rightly, and only lay in the wrong hand."""
    (read,) = parse(seen.text)
    return isinstance(read, Draw) and any(may_be(face, read.face) for face in named)


def _is(entry: Entry, *kinds: type[Input]) -> bool:
    return any(isinstance(input, kinds) for input in parse(entry.text))


def _face_up(seq: int, pictured: list[Entry]) -> Entry | None:
    """The entry that brought a card or, if that shows its back, the one that turned it."""
    brought = next((entry for entry in pictured if entry.seq == seq), None)
    if brought is None:
        return None
    if any(isinstance(input, Draw) and input.face is FACE_DOWN for input in parse(brought.text)):
        turns = [entry for entry in pictured if entry.seq > seq and _is(entry, Turn)]
        return turns[0] if len(turns) == 1 else None
    return brought


def write_labelled_set(file: IO[bytes], journal: Journal, pictures: Pictures, hidden: Container[int]) -> None:
    """A zip of pictures and `labels.jsonl`. A card whose picture has expired is left out."""
    labels = []
    with ZipFile(file, "w") as archive:
        for seen, face in islice(fixed_cards(journal, hidden), MOST_CARDS):
            name = f"pictures/{seen.round}-{seen.seq}.jpg"
            try:
                archive.writestr(name, pictures.path(seen.picture).read_bytes())
            except FileNotFoundError:
                continue
            origin = {"read_as": seen.text, "reader": seen.source, "round": seen.round, "time": seen.time}
            labels.append(json.dumps({"version": VERSION, "file": name, "card": face, **origin}) + "\n")
        archive.writestr("labels.jsonl", "".join(labels))
