"""A croupier who knows what lies on the felt, and tells the game only in ways that its screen offers."""

from tests.game.model import hands
from tests.game.model.slips import Slip, spoiled
from tests.game.model.table import DEALER, FACE_DOWN, Box, Hand

MOST_CORRECTIONS = 90  # The game takes 100 a round.


class Stuck(AssertionError):
    """The screen offers no way on."""


class Croupier:
    def __init__(self, round, slips, screen, watches_screen):
        self.round, self.screen, self.watches_screen = round, screen, watches_screen
        self.felt, self.turn = round.felt, None  # As they are at this moment.
        self.restated = set()
        self.withheld = []  # Keys that the screen did not offer.
        self._arriving, self._reached = spoiled(round, slips), 0
        for line in round.bets:
            screen.send(line)

    # Dealing

    def deal(self, until=None):
        """Goes on up to an event, or to the end of the round."""
        for arriving in self._arriving[self._reached : until]:
            for line, event in arriving:
                if event.is_decision and self.watches_screen:
                    if not self._press(line, (event.box, event.hand)):
                        self.withheld.append(Slip("forgotten", self.round.events.index(event), None))
                else:
                    self.screen.send(line)
        self._reached = until
        if until is None:
            self.felt, self.turn = self.round.felt, None
        else:
            self.felt, self.turn = self.round.events[until].felt, self.round.events[until].turn

    def _press(self, key, place):
        """A screen that lags is brought up to the hand with Stand. One that is ahead gets no key."""
        while (turn := self._turn_shown(place)) and turn[0] and turn < place and self._offered("stand"):
            self.screen.send(self._offered("stand"))
        if line := turn == place and self._offered(key):
            self.screen.send(line)
        return bool(line)

    def _turn_shown(self, place):
        """A screen that waits for a card's name shows none, so the key goes by the table."""
        return place if self.screen.view["phase"] == "waiting" else hands.turn_on_screen(self.screen.view)

    def _offered(self, code):
        return next((each["line"] for each in self.screen.view["actions"] if each["code"] == code), None)

    # Correcting

    @property
    def shown(self):
        return hands.on_screen(self.screen.view)

    @property
    def is_over(self):
        return self.felt is self.round.felt

    def send(self, line):
        if len(self.screen.seconds) >= MOST_CORRECTIONS:
            raise Stuck("the corrections never end")
        self.screen.correct(line)

    def next_edit(self, box, shown):
        side_bet, true = box in self.round.pairs_bets, self.felt[box]
        seen, (*_, hole) = true.hands[0].cards, [None, *shown.hands[0].cards[1:2]]
        if hole and (seen[1:] == [FACE_DOWN] or (hole == FACE_DOWN and len(seen) == 1)):
            true = Box([Hand([seen[0], hole])])  # A statement leaves the hole card alone until it is turned.
        return hands.next_edit(shown, true, in_order=side_bet or box == DEALER, suits=side_bet)

    def wrong_boxes(self):
        return [box for box, shown in self.shown.items() if self.next_edit(box, shown)]

    def restate(self, box):
        """One edit at a time."""
        while edited := self.next_edit(box, shown := self.shown[box]):
            self.send(hands.holds_line(box, edited, shown))
            self.restated.add(box)

    def correct_insurance(self, box):
        """Says whether it found something to correct, and a way to."""
        wrong = self.shown[box].insured ^ self.felt[box].insured
        shown = self.screen.view["boxes"][box - 1] if box else {"actions": [], "corrections": []}
        for action in shown["actions"] + shown["corrections"]:
            if action["code"] in ("insure", "insured", "not_insured") and action["bettor"] in wrong:
                self.send(action["line"])
                self.correct_insurance(box)
                return True
        return False

    def make_all_match(self):
        while self._correct_one(self.felt):
            pass

    def _correct_one(self, first_look):
        wrong = self.wrong_boxes()
        if wrong:
            self.restate(next((box for box in first_look if box in wrong), wrong[0]))
        return bool(wrong) or any(self.correct_insurance(box) for box in self.round.boxes)

    def give_the_turn(self):
        if self.turn and hands.turn_on_screen(self.screen.view) != self.turn:
            box, hand = self.turn
            self.restate(box)
            self.send(hands.holds_line(box, self.shown[box], self.shown[box], turn=hand))

    def clear_doubts(self):
        """Until the screen asks nothing about money and, once the round is over, shows its result."""
        while True:
            view = self.screen.view
            waits = view["phase"] != "settled"
            asked = [each for each in view["questions"] if each["boxes"] or (waits and "line" in each)]
            if asked and (line := self._true_answer(asked[0])):
                self.send(line)
            elif asked:
                if not self._correct_one(self._concerned(asked[0])):
                    if not self.is_over:
                        return
                    self._finish()
            elif self.is_over and waits:
                if not self._correct_one(()):
                    self._finish()
            else:
                return

    def _finish(self):
        line = self._offered("peek") or self._offered("stand")
        if not line:
            raise Stuck("the screen matches the felt, and is not content")
        self.send(line)

    def _concerned(self, question):
        pictured = [box["box"] for answer in question["answers"] for box in answer.get("picture", ())]
        return [*pictured, *question["boxes"], DEALER]

    def _true_answer(self, question):
        if "line" in question:
            face = self._face_of(question)
            return face and question["line"].format(face=face)
        return next((each["line"] for each in question["answers"] if self._is_true(each)), None)

    def _is_true(self, answer):
        if "picture" in answer:
            return all(map(self._is_on_the_felt, answer["picture"]))
        if answer["code"] == "insured":
            return answer["bettor"] in self.felt[answer["box"]].insured
        if answer["code"] not in ("as_shown", "no", "done"):
            return False
        shown = self.shown
        return not self.wrong_boxes() and all(shown[box].insured == self.felt[box].insured for box in shown)

    def _is_on_the_felt(self, picture):
        box = picture["box"]
        turns = [(box, index) for index, hand in enumerate(picture["hands"], 1) if hand["turn"]]
        return turns in ([], [self.turn]) and not self.next_edit(box, hands.pictured(picture["hands"]))

    def _face_of(self, question):
        """The card that lies where the screen shows this one, if the rest of the hand is right."""
        view = self.screen.view
        shown = [(DEALER, 1, view["dealer"])]
        shown += [(box["box"], hand["hand"], hand) for box in view["boxes"] for hand in box["hands"]]
        for box, index, hand in shown:
            numbers = [card["number"] for card in hand["cards"]]
            if question["card"] in numbers and index <= len(self.felt[box].hands):
                faces, at = self.felt[box].hands[index - 1].cards, numbers.index(question["card"])
                earlier = zip(hand["cards"][:at], faces, strict=False)
                if at < len(faces) and all(hands.may_be(card["face"], face) for card, face in earlier):
                    face = faces[at]
                    return (
                        None
                        if face == FACE_DOWN
                        else face
                        if question["code"] == "which_card"
                        else hands.by_value(face)
                    )
        return None
