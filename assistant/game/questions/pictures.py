"""Stories as answers: each is a picture of the hands that differ, and the statement that makes it so."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.game import inputs as i
from assistant.game.corrections.doubts import differs
from assistant.game.corrections.restating import as_stated
from assistant.game.corrections.unlikely_play import implausibility
from assistant.game.play.state import RoundState
from assistant.game.questions.types import Action, PicturedBox, action

MOST_STORIES = 3


def choices(shown: RoundState, stories: Sequence[RoundState], with_shown: bool = False) -> list[Action]:
    """Those that change least come first. Every picture has the same boxes, to be compared at a glance."""
    distinct: dict[str, RoundState] = {}
    for story in sorted(stories, key=lambda story: (len(_differing(shown, story)), implausibility(story))):
        if _keeps_the_hole_hidden(shown, story) and _differing(shown, story):
            distinct.setdefault(repr([story.contents(box) for box in (*story.boxes, 0)]), story)
    offered = list(distinct.values())[:MOST_STORIES]
    boxes = {box for story in offered or stories for box in _differing(shown, story)}
    turns = {felt.next_hand.box if felt.next_hand else None for felt in (shown, *offered)}
    if len(turns) > 1 or any(felt.next_hand and felt.next_hand.box in boxes for felt in (shown, *offered)):
        boxes |= {box for box in turns if box is not None}
    pictured = sorted(boxes, key=lambda box: box or len(shown.boxes) + 100)  # The dealer comes last.
    answers = [_choice("story", story, shown, pictured, offered) for story in offered]
    return [_choice("as_shown", shown, shown, pictured, offered), *answers] if with_shown else answers


def _differing(shown: RoundState, story: RoundState) -> set[int]:
    return {box for box in (*shown.boxes, 0) if differs(shown, story, box)}


def _keeps_the_hole_hidden(shown: RoundState, story: RoundState) -> bool:
    """If the story is wrong, a picture that showed the hole card in another place would give it away."""
    if not (shown.hole and shown.hole_hidden):
        return True
    return all(story.hides(card) for card in story.cards if card.id == shown.hole.id)


def _choice(
    code: str, story: RoundState, shown: RoundState, boxes: list[int], offered: list[RoundState]
) -> Action:
    stated = []
    for box in boxes:
        surrenders = {_surrendered(felt, box) for felt in (shown, *offered)}
        said = as_stated(story, box, with_turn=True)
        stated.append(replace(said, surrendered=_surrendered(story, box)) if len(surrenders) > 1 else said)
    return action(code, i.Holds(tuple(stated))) | {"picture": [_picture(story, box) for box in stated]}


def _surrendered(felt: RoundState, box: int) -> bool:
    return any(hand.surrendered for hand in felt.hands_of(box))


def _picture(felt: RoundState, stated: i.StatedBox) -> PicturedBox:
    hands = [felt.visible_dealer] if not stated.box else felt.hands_of(stated.box)
    return {
        "box": stated.box,
        "hands": [
            {
                "cards": [face.name for face in said.faces],
                "total": hand.total if hand.cards else None,
                "doubled": said.doubled,
                "surrendered": hand.surrendered,
                "turn": said.in_turn,
            }
            for hand, said in zip(hands, stated.hands, strict=False)
        ],
    }
