"""The ways in which an input can be taken, under the version of the journal that it was written in."""

from dataclasses import replace
from typing import NamedTuple

from assistant.game import inputs as i
from assistant.game.corrections import edits, stories
from assistant.game.corrections.restating import restated
from assistant.game.corrections.stories import Telling
from assistant.game.play.script import Script, Step
from assistant.game.play.state import RoundState


class Meaning(NamedTuple):
    """What the journal says of an input, beside its line."""

    first_format: bool = False  # It was written in version 1, and keeps the meaning that it had there.
    story: i.Story | None = None  # The story that was shown after it.


CURRENT = Meaning()


def of(
    script: Script,
    felt: RoundState,
    input: i.Input,
    id: int,
    first_format: bool = False,
    simplest: bool = False,
) -> list[Telling]:
    """The stories after a numbered correction, or after a ruling that holds one or lets a key stand."""
    correction = input.amendment if isinstance(input, i.Ruling) else input
    if isinstance(input, i.Ruling) and input.alert:
        refused = [alert.id for alert in felt.alerts[input.alert - 1 : input.alert] if alert.input]
        forced = [edits.letting_stand(script, id) for id in refused if id is not None]
        found = stories.as_first_chosen(forced, felt) if first_format else stories.tellings(forced, felt)
        return [told for told in found if told.felt.alerts != felt.alerts]
    if not correction or not edits.is_edit(correction, felt) or as_statement(felt, input, first_format):
        return []
    if first_format:
        return stories.as_first_chosen(edits.edits_of(script, felt, correction, id, first_format=True), felt)
    return stories.stories_of(script, felt, correction, id, simplest)


def as_statement(felt: RoundState, input: i.Input, first_format: bool) -> i.Holds | None:
    """A ruling leaves cards where they lay. So does a correction to a hand that was stated."""
    ruled = isinstance(input, i.Ruling)
    correction = input.amendment if isinstance(input, i.Ruling) else input
    if first_format or correction is None:
        return None
    card = felt.card(correction.number) if isinstance(correction, i.SetFace) else None
    if card and (card.stated or card.id < 0):  # No change to what was read could give it another face.
        return restated(felt, correction)
    holds = restated(felt, correction) if (ruled or felt.stated) and not felt.stalled else None
    return holds if holds and (ruled or not felt.stated.keys().isdisjoint(holds.numbers)) else None


def as_meant(step: Step, felt: RoundState, meaning: Meaning) -> Step:
    """Ties a decline to the double or split that it declines, so that no correction can move it."""
    if meaning.first_format:
        return step._replace(mark="first_format")
    box = felt.boxes.get(step.input.box) if isinstance(step.input, i.Decline) else None
    if isinstance(step.input, i.Decline) and box and box.last_raise:
        kind, hand = box.last_raise
        return step._replace(input=replace(step.input, of=(kind, hand.index)))
    return step


def is_passed_by_undo(input: i.Input, meaning: Meaning) -> bool:
    if isinstance(input, i.BurnDue) and input.for_new_dealer:
        return True
    about_the_shoe = isinstance(input, i.Shuffle | i.BurnDue) or input in (i.CUT, i.EMPTY, i.NO_BURN)
    return about_the_shoe and meaning.first_format
