"""Everything that the pit knows of one round, for its page."""

import json
import time
from collections.abc import Container, Sequence
from typing import Any

import sqlalchemy as sa

from assistant.errors import BadInput
from assistant.follow.follower import SPOT_MOMENTS
from assistant.game import Report
from assistant.game.faces import BOXES
from assistant.game.inputs import Ruling
from assistant.game.money import as_number, money
from assistant.pit import replica
from assistant.pit.clock import HouseClock, moment_of
from assistant.pit.database import insert
from assistant.pit.dealers import is_shared
from assistant.pit.queries.dispute_types import Dispute, Request, ShownStep, Standing, WagerDue
from assistant.pit.queries.incident_log import items_of_round
from assistant.pit.queries.line_parts import alert_parts, parts_of
from assistant.pit.queries.round_preview import try_ruling
from assistant.pit.queries.spots import Spots
from assistant.pit.queries.statuses import statuses
from assistant.pit.queries.steps import Step, steps_of
from assistant.pit.queries.wagers import SettledWager, wagers_of
from assistant.pit.schema import (
    Record,
    acknowledgements,
    alerts,
    entries,
    kept_rounds,
    pictures,
    requests,
    rounds,
)
from assistant.pit.sync.public_checkpoint import game_before
from assistant.store.journal.entries import Entry


def stored_round(connection: sa.Connection, id: str) -> Record | None:
    return connection.execute(sa.select(rounds).where(rounds.c.id == id)).first()


def dispute(connection: sa.Connection, round: Record, clock: HouseClock) -> Dispute:
    record = replica.chain_entries(connection, round.journal, entries.c.round == round.number)
    steps, result = list(steps_of(round.number, record)), _last_result(record)
    idle = _idle_rulings(record, steps, result)
    digests = pictures.c.digest.in_({entry.picture for entry in record})
    states = {
        row.digest: row.state
        for row in connection.execute(sa.select(pictures.c.digest, pictures.c.state).where(digests))
    }
    last, spots = record[-1], Spots(steps)
    status = statuses(connection, round.table_id).get(round.table_id)

    def shown(*some: Step | None) -> list[ShownStep | None]:
        return [step and _step(step, clock, states, idle) for step in some]

    found = _alerts(connection, round.id, clock)
    for alert in (alert for alert in found if alert["kind"] in ("late_bet", "mispay")):
        alert["pictures"] = shown(*spots.before_and_after(alert["kind"], alert["box"]))
    pictured = {box: shown(*(spots.at(box, moment) for moment in SPOT_MOMENTS)) for box in BOXES}
    return {
        "id": round.id,
        "number": round.number,
        "version": round.version,
        "status": round.status,
        "table": {"id": round.table_id, "name": status["name"] if status else round.table_id},
        "croupier": round.dealer,
        "shared": is_shared(round.dealer),
        "shoe": round.shoe,
        "currency": round.currency or _currency_in_play(record),
        "began": f"{clock.cctv(round.began):%Y-%m-%d %H:%M:%S %Z}",
        "steps": [_step(step, clock, states, idle) for step in filter(spots.belongs_to_the_timeline, steps)],
        "spots": [{"box": box, "pictures": pair} for box, pair in pictured.items() if any(pair)],
        **_standing(connection, round, result, steps),
        "alerts": found,
        "due": _due(connection, round, result),
        "incidents": items_of_round(connection, round),
        "requests": _requests(connection, round.id),
        "kept": connection.scalar(sa.select(kept_rounds.c.time).where(kept_rounds.c.round_id == round.id))
        is not None,
        "previous": _neighbour(connection, round, -1),
        "next": _neighbour(connection, round, +1),
        "proof": {"journal": last.journal, "seq": last.seq, "hash": last.hash},
    }


def keep(connection: sa.Connection, round_id: str, actor: str, kept: bool) -> None:
    """A kept round's pictures outlive their retention time."""
    if kept:
        mark = insert(connection, kept_rounds).values(round_id=round_id, actor=actor, time=time.time())
        connection.execute(mark.on_conflict_do_nothing())
    else:
        connection.execute(kept_rounds.delete().where(kept_rounds.c.round_id == round_id))


def _currency_in_play(record: Sequence[Entry]) -> str | None:
    """The index takes a round's currency from its result."""
    return next(
        (game_before(entry).rules.currency for entry in reversed(record) if entry.kind == "checkpoint"), None
    )


def _last_result(record: Sequence[Entry]) -> Report | None:
    result = next((json.loads(entry.text) for entry in reversed(record) if entry.kind == "result"), None)
    return None if result is None or result["status"] == "withdrawn" else result


def _idle_rulings(record: Sequence[Entry], steps: Sequence[Step], result: Report | None) -> set[int]:
    """The entries of those that changed nothing. A result lists its rulings in the journal's order."""
    opened = max((entry.seq for entry in record if entry.kind == "checkpoint"), default=0)
    given = [step.entry.seq for step in steps if isinstance(step.input, Ruling) and step.entry.seq > opened]
    recorded = result["rulings"] if result else []
    if len(given) < len(recorded):  # One could not be read, so the rest cannot be paired.
        return set()
    return {seq for seq, ruling in zip(given, recorded, strict=False) if not ruling["applied"]}


def _standing(
    connection: sa.Connection, round: Record, result: Report | None, steps: Sequence[Step]
) -> Standing:
    if result and "balances" in result:
        return {
            "balances": result["balances"],
            "debts_closed": result["debts_closed"],
            "doubts": result["doubts"],
        }
    # A round in play has no result, and one of the journal's first version does not say what is owed.
    ruled = any(step.kind == "ruling" for step in steps)
    balances = try_ruling(connection, round, None)["balances"] if ruled else []
    return {"balances": balances, "debts_closed": [], "doubts": []}


def _step(step: Step, clock: HouseClock, states: dict[str, str], idle: Container[int]) -> ShownStep:
    entry, digest = step.entry, step.entry.picture
    is_input = entry.kind == "input"
    return {
        "kind": step.kind,
        "line": step.line,
        "parts": parts_of(step.line) if is_input else [],
        "felt": step.felt,
        "card": step.card,
        "to": step.to,
        "time": f"{clock.cctv(moment_of(entry.time)):%H:%M:%S}",
        "source": entry.source if is_input else "",
        "actor": entry.actor if is_input else "",
        "picture": {"digest": digest, "state": states.get(digest, "unasked")} if digest else None,
        "without_effect": entry.seq in idle,
    }


def _alerts(connection: sa.Connection, round_id: str, clock: HouseClock) -> list[dict[str, Any]]:
    query = sa.select(alerts, acknowledgements.c.actor, acknowledgements.c.time, acknowledgements.c.comment)
    query = query.outerjoin(acknowledgements, acknowledgements.c.alert == alerts.c.id)
    return [
        {
            **row.detail,
            "id": row.id,
            "parts": alert_parts(row.detail),
            "open": row.open,
            "comment": row.comment,
            "ended": row.ended,
            "time": f"{clock.cctv(row.raised):%H:%M:%S}",
            "acknowledged": row.time and {"actor": row.actor, "time": f"{clock.cctv(row.time):%H:%M:%S}"},
        }
        for row in connection.execute(
            query.where(alerts.c.round_id == round_id).order_by(alerts.c.raised, alerts.c.id)
        )
    ]


def _requests(connection: sa.Connection, round_id: str) -> list[Request]:
    """Those that are not in the journal: still pending, or turned down since the last that was."""
    query = sa.select(requests.c.state, requests.c.line, requests.c.actor, requests.c.refusal)
    shown: list[Request] = []
    for row in connection.execute(query.where(requests.c.round_id == round_id).order_by(requests.c.time)):
        shown = (
            [each for each in shown if each["state"] == "pending"]
            if row.state == "done"
            else [
                *shown,
                Request(
                    state=row.state,
                    line=row.line,
                    parts=parts_of(row.line),
                    actor=row.actor,
                    refusal=row.refusal,
                ),
            ]
        )
    return shown


def _due(connection: sa.Connection, round: Record, result: Report | None) -> dict[int, list[WagerDue]]:
    """What each wager gains, on the boxes that are beyond doubt and add up to the result as it was shown."""
    if result is None or result["status"] != "settled":
        return {}
    try:
        wagers = wagers_of(connection, round)
    except BadInput:  # A table that runs a later version may journal what this one cannot read.
        return {}
    doubted = {box for doubt in result.get("doubts", []) for box in doubt["boxes"]}
    due = {}
    for box in result["boxes"]:
        own = [wager for wager in wagers if wager.box == box["box"]]
        if box["box"] not in doubted and box["net"] in (None, money(sum(wager.net or 0 for wager in own))):
            due[box["box"]] = [_wager_due(wager) for wager in own]
    return due


def _wager_due(wager: SettledWager) -> WagerDue:
    return {
        "bettor": wager.bettor,
        "hand": wager.hand,
        "kind": wager.kind,
        "net": None if wager.net is None else money(wager.net),
        "multiple": as_number(-wager.multiple),
    }


def _neighbour(connection: sa.Connection, round: Record, direction: int) -> str | None:
    query = sa.select(rounds.c.id, rounds.c.began)
    query = query.where(rounds.c.table_id == round.table_id, rounds.c.number == round.number + direction)
    nearest = min(connection.execute(query), key=lambda other: abs(other.began - round.began), default=None)
    return nearest.id if nearest else None
