"""Evidence for which a story has no place, and on which money could turn."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from assistant.game import inputs as i
from assistant.game.play.state import RoundState

_CORRECTIONS = (i.SetFace, i.SetPlace, i.Insertion, i.Removal, i.LateInput, i.Retraction)
_WAGERS = (i.Insurance, i.Decline, i.Bet, i.Stake, i.Behind, i.Side)


class Misfit(NamedTuple):
    kind: Literal["spare_card", "refused_key", "lapsed_key"]
    id: int
    input: i.Input
    box: int | None  # None: the game is out of step with the table, so any box may be wrong.

    @property
    def is_wager(self) -> bool:
        """Then no statement of hands explains it."""
        return isinstance(self.input, _WAGERS)


def misfits(felt: RoundState) -> list[Misfit]:
    if not (felt.spare or felt.flags or felt.lapsed) or felt.void or felt.abandoned:
        return []
    refused = [
        (alert.id, alert.input)
        for alert in felt.flags
        if alert.id is not None and alert.input and not (alert.allowed or alert.stated)
    ]
    return [
        *(() if felt.stalled else _spare_cards(felt)),
        *(Misfit("refused_key", id, key, _box_of(felt, key)) for id, key in refused if _moves_money(key)),
        *(
            Misfit("lapsed_key", id, key, _box_of(felt, key))
            for id, key, _ in felt.lapsed
            if _moves_money(key)
        ),
    ]


def _spare_cards(felt: RoundState) -> Iterator[Misfit]:
    """One that was seen or said to be the dealer's is a plain overdraw, which leaves the payouts standing."""
    for card in felt.spare:
        place = card.draw.place
        if not card.stated and (place is None or place.box):
            yield Misfit("spare_card", card.id, card.draw, place.box if place else None)


def _moves_money(input: i.Input) -> bool:
    """A correction that was refused does too: whoever gave it saw something wrong, which still is."""
    return isinstance(input, (i.Decision, *_WAGERS, *_CORRECTIONS))


def _box_of(felt: RoundState, input: i.Input) -> int | None:
    if isinstance(input, i.Decision):
        box = input.place.box if input.place and input.kind != "stand" else None
    else:
        box = getattr(input, "box", None)
    return box if box in felt.boxes else None
