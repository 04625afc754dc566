"""What one round leaves to the next. `blank` says that no round was open."""

from assistant.game import inputs as i
from assistant.game.classify import masked
from assistant.game.play.script import Alert, Carryover, Script, Seat, Step, unpinned
from assistant.game.play.state import RoundState

MAX_SECRETS = 500  # More cards than a shoe holds, so any older ones were of a shoe that has ended.
MAX_EARLY_ALERTS = 20  # The first round needs room for its own.
RECENT_SHOWN = 3  # One more is kept, since the latest may be the stake itself.


def carry_over(
    felt: RoundState, script: Script, blank: bool, secret: set[int] | None, spare_is_unexplained: bool
) -> Carryover:
    """`secret` is given when the round hides more than the shoe's burns."""
    shoe = felt.shoe.copy()
    if secret:
        shoe.secret = sorted(secret)
    del shoe.secret[:-MAX_SECRETS]
    if felt.rules.shuffler == "continuous":
        shoe.take_back()
    seats = tuple(
        [
            Seat(box.number, [bettor.stake for bettor in box.bettors.values()], box.sides.copy())
            for box in felt.boxes.values()
        ]
    )
    spare = felt.carryover.spare if blank and not felt.spare else steps_after_result(felt, script, blank)
    may_open = (
        felt.carryover.spare_may_open
        if blank and not felt.spare
        else spare_is_unexplained and not felt.closed
    )
    alerts = _early_alerts(felt) if blank else ()
    early = felt.carryover.sensed_early if blank else ()
    return Carryover(shoe, seats or felt.carryover.seats, spare, alerts, may_open, _recent(felt), early)


def _recent(felt: RoundState) -> dict[str, list[int]]:
    """A box that sits a round out forgets its amounts, since the next player there is another."""
    if not felt.boxes:
        return felt.carryover.recent
    recent = {name: last for name, last in felt.carryover.recent.items() if int(name[0]) in felt.boxes}
    for box in felt.boxes.values():
        for wager, amount in box.confirmed_stakes.items():
            name = str(wager)
            others = [each for each in recent.get(name, ()) if each != amount]
            recent[name] = [amount, *others[:RECENT_SHOWN]]
    return recent


def steps_after_result(felt: RoundState, script: Script, blank: bool) -> tuple[Step, ...]:
    """The cards that came after the result, and the keys among them."""
    if not felt.spare or not (felt.phase == "settled" or blank) or felt.abandoned:
        return ()
    extra = {alert.id for alert in felt.flags if alert.kind == "dealer_overdraw"}
    steps: Script = []
    for step in script:
        if step.id in extra or (steps and isinstance(step.input, i.Decision | i.Insurance)):
            steps.append(unpinned(step._replace(mark="fixed" if step.mark == "fixed" else "")))
        elif isinstance(step.input, i.Shuffle):
            steps = []
    return tuple(steps)


def _early_alerts(felt: RoundState) -> tuple[Alert, ...]:
    """A wager refused before the first round must not vanish. What followed a stray card may yet be play."""
    first_stray = felt.spare[0].id if felt.spare else None
    return tuple(
        Alert(alert.kind, box=alert.box, input=alert.input and masked(alert.input))
        for alert in felt.flags
        if not alert.quiet and (alert.id is None or first_stray is None or alert.id < first_stray)
    )[:MAX_EARLY_ALERTS]
