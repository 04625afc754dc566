"""Who had a hand in a round.

The record tells when an error was noticed, and seldom when it was made. So a round that two dealers had
a hand in is shared, and its errors are neither's alone.
"""

from assistant.game.round import Round
from assistant.game.views import chips


def dealers_of(round: Round) -> list[str]:
    """In the order in which they came. One who was never named is the empty name."""
    return list(dict.fromkeys([round.dealer_name or "", *round.relieved_by, *involved_after_result(round)]))


def involved_after_result(round: Round) -> list[str]:
    """Those who came once it had its result, if an error has come to light since, but by a ruling."""
    if not round.came_after_result:
        return []
    rulings = {id for id, _, _ in round.rulings.given}
    noticed = {each.id for each in round.corrections} | {each.id or 0 for each in round.felt.alerts}
    latest, mispaid = (
        max(noticed - rulings, default=0),
        any(each["kind"] == "mispay" for each in chips.alerts(round)),
    )
    return [
        name
        for name, (since, was_paid) in round.came_after_result.items()
        if latest >= since or (mispaid and not was_paid)
    ]
