"""The alerts and ticks that come of the stacks. Blame needs proof, so a payout in doubt gives neither."""

from collections.abc import Iterator

from assistant.game import chips
from assistant.game.corrections.doubts import not_seen
from assistant.game.hands import Box
from assistant.game.inputs import Stacks
from assistant.game.round import Round
from assistant.game.views.report_types import AlertReport


def alerts(round: Round) -> Iterator[AlertReport]:
    """A mispay is quiet while it can still be put right."""
    felt = round.felt
    for box, seen in _watched(round):
        if chips.is_late_bet(felt, box, seen) and (seen.changed or not _is_in_doubt(round, box)):
            yield {"kind": "late_bet", "fault": None, "box": box.number}
    for box, seen in _watched(round):
        if (how := chips.mispay(felt, box, seen)) and _can_be_judged(round, box):
            alert: AlertReport = {"kind": "mispay", "fault": "dealing", "box": box.number, "how": how}
            yield alert if round.stacks_are_final else alert | {"quiet": True}


def paid_boxes(round: Round) -> list[int]:
    return [
        box.number
        for box, seen in _watched(round)
        if chips.is_paid(round.felt, box, seen) and _can_be_judged(round, box)
    ]


def _watched(round: Round) -> list[tuple[Box, Stacks]]:
    felt = round.felt
    if not round.stacks or felt.partial or felt.void or felt.abandoned:
        return []
    return [(box, round.stacks[n]) for n, box in felt.boxes.items() if n in round.stacks and box.hands]


def _is_in_doubt(round: Round, box: Box) -> bool:
    return any(box.number in doubt.boxes for doubt in round.doubts if doubt.kind != "not_seen")


def _can_be_judged(round: Round, box: Box) -> bool:
    """Where a correction changed the result, the dealer paid by another, or is settling a balance."""
    unseen = box.number in not_seen(round.felt, round.suspicions)
    return not (unseen or _is_in_doubt(round, box) or round.ledger[box.number].by_balance)
