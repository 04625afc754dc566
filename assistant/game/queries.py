"""All that a follower may ask of the game. Nothing here changes it."""

from collections.abc import Sequence
from typing import Protocol

from assistant.game.faces import Face, Place
from assistant.game.game import Game
from assistant.game.inputs import Draw, Input
from assistant.game.kinds import UnclearKind


class CardInPlay(Protocol):
    @property
    def id(self) -> int:
        """That of the input that brought it."""

    @property
    def number(self) -> int: ...
    @property
    def face(self) -> Face: ...
    @property
    def draw(self) -> Draw:
        """The card as it was read."""

    @property
    def fixed(self) -> bool:
        """A person has named it."""

    @property
    def hand(self) -> "HandInPlay | None": ...
    @property
    def place(self) -> Place | None: ...


class HandInPlay(Protocol):
    @property
    def box(self) -> int: ...
    @property
    def index(self) -> int: ...
    @property
    def place(self) -> Place: ...
    @property
    def cards(self) -> Sequence[CardInPlay]: ...
    @property
    def done(self) -> bool: ...
    @property
    def doubled(self) -> bool: ...
    @property
    def bust(self) -> bool: ...


class Queries:
    """Its answers follow the game, so each is true of the inputs taken so far."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @property
    def table_is_open(self) -> bool:
        return self._game.table_state.state == "open"

    @property
    def shoe_number(self) -> int:
        return self._game.shoe_number

    @property
    def checked_cards(self) -> Sequence[str] | None:
        """What a deck check has counted. It is another object for each deck."""
        check = self._game.table_state.check
        return check.cards if check else None

    @property
    def round_number(self) -> int:
        return self._game.round.number if self._game.round else 0

    @property
    def unfinished(self) -> bool:
        """A round has opened, and has no result yet."""
        return self._game.round is not None and not self._game.round.finished

    @property
    def in_play(self) -> bool:
        return self.unfinished and bool(self.cards)

    @property
    def swept(self) -> bool:
        """No round has a place for a card."""
        return self._game.round is None or self._game.round.felt.over

    @property
    def awaits_round(self) -> bool:
        """The next card can only be the first of a round."""
        return self.swept and self.table_is_open and not self._game.burns_owed

    @property
    def cards(self) -> Sequence[CardInPlay]:
        return self._game.round.felt.cards if self._game.round else ()

    @property
    def spare(self) -> Sequence[CardInPlay]:
        return self._game.round.felt.spare if self._game.round else ()

    @property
    def hands(self) -> Sequence[HandInPlay]:
        """The boxes' hands in playing order, until they are swept."""
        return self._game.round.felt.hands if self._game.round and not self.swept else ()

    @property
    def dealer(self) -> HandInPlay | None:
        return self._game.round.felt.dealer if self._game.round else None

    @property
    def deals_hole_card(self) -> bool:
        return self._game.round is not None and self._game.round.rules.hole_card

    @property
    def hole(self) -> CardInPlay | None:
        return self._game.round.felt.hole if self._game.round else None

    @property
    def awaits_hole(self) -> bool:
        felt = self._game.round.felt if self._game.round and self.in_play else None
        return bool(felt and self.deals_hole_card and felt.queue == [felt.dealer] and felt.dealer.cards)

    def card(self, id: int | None) -> CardInPlay | None:
        """The card that an input brought, while the round has it."""
        return self._game.card(id)

    def has_heard(self, kind: UnclearKind, id: int) -> bool:
        """Whether a reader has already said that this is unclear about that card."""
        return self._game.round is not None and (kind, id) in self._game.round.suspicions.unclear

    def is_hidden(self, id: int) -> bool:
        return id in self._game.hidden_ids()

    def allows(self, input: Input) -> bool:
        return self._game.allows(input)
