"""The setup page: teaching the reader a house's own deck, and exporting the cards that were fixed."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from assistant.cards import Card
from assistant.errors import BadInput
from assistant.setup import jobs
from assistant.setup.answers import DeckCards, LearntDeck, SetupView
from assistant.setup.labelled_cards import write_labelled_set
from assistant.store.journal.journal import Journal
from assistant.web.setup.cameras import API, TheSetup, TheShot, Upload

MOST_CARDS = 208

router = APIRouter(include_in_schema=False)


class NamedCard(BaseModel):
    name: str
    picture: Base64Bytes


class Deck(BaseModel):
    cards: list[NamedCard] = Field(max_length=MOST_CARDS)


class Keeping(BaseModel):
    lesson: str
    confirmed: list[int] = Field(default=[], max_length=MOST_CARDS)


@router.post(API + "/deck/cards", response_model=None)
def find_cards(shot: TheShot) -> DeckCards:
    return shot.give_to(jobs.deck_cards)


@router.post(API + "/deck/lesson", response_model=None)
def learn(setup: TheSetup, upload: Upload) -> LearntDeck:
    """A `Deck` comes as an upload, being over the limit for other JSON."""
    try:
        deck = Deck.model_validate_json(upload)
    except ValidationError:
        raise BadInput(f"a deck is up to {MOST_CARDS} cards, each with a name and a picture") from None
    return setup.learn_deck([(Card.parse(card.name), card.picture) for card in deck.cards])


@router.put(API + "/deck", response_model=None)
def keep(setup: TheSetup, keeping: Keeping) -> SetupView:
    setup.keep_deck(keeping.lesson, keeping.confirmed)
    return setup.view()


@router.delete(API + "/deck", response_model=None)
def go_back_to_stock(setup: TheSetup) -> SetupView:
    setup.forget_deck()
    return setup.view()


@router.get(API + "/fixed-cards.zip")
def fixed_cards(setup: TheSetup) -> Response:
    table, file = setup.table, TemporaryFile()  # noqa: SIM115  (It outlives this call.)
    with Journal(table.journal_path, readonly=True) as journal:
        write_labelled_set(file, journal, table.pictures, table.snapshot.hidden)
    headers = {"Content-Disposition": 'attachment; filename="fixed-cards.zip"'}
    return StreamingResponse(_emptied(file), media_type="application/zip", headers=headers)


def _emptied(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while piece := file.read(1 << 16):
            yield piece
