from assistant.cards import Card
from assistant.readers.sightings import PassAbandoned, PassBegan, Passed
from assistant.table.ordering import Sequencer

ACE = Passed(1.5, 1, Card.parse("AS"))


def queued(*items):
    sequencer = Sequencer()
    for item, at in items:
        sequencer.add_key(item, at, at) if isinstance(item, str) else sequencer.add(item, at)
    return sequencer


def due(sequencer, now):
    return [item for item, _ in sequencer.due(now)]


def test_a_key_waits_behind_a_pass_that_began_before_it():
    sequencer = queued((PassBegan(1, 1), 1), ("stand", 1.2))
    assert due(sequencer, 1.4) == []
    sequencer.add(ACE, 1.5)
    assert due(sequencer, 1.5) == [ACE, "stand"]


def test_a_key_goes_before_a_pass_that_began_after_it():
    assert due(queued(("stand", 0.9), (PassBegan(1, 1), 1)), 1) == ["stand"]


def test_a_key_waits_two_seconds_at_most():
    sequencer = queued((PassBegan(1, 1), 1), ("stand", 2))
    assert due(sequencer, 3.99) == []
    assert due(sequencer, 4) == ["stand"]
    sequencer.add(ACE, 9)
    assert due(sequencer, 9) == [ACE]


def test_a_card_keeps_its_place_however_long_it_hesitates():
    sequencer = queued((PassBegan(1, 1), 1))
    assert due(sequencer, 60) == []
    sequencer.add_key("stand", 60, 60)
    sequencer.add(ACE, 61)
    assert due(sequencer, 61) == [ACE, "stand"]


def test_a_card_eased_back_lets_the_key_go():
    sequencer = queued((PassBegan(1, 1), 1), ("stand", 1.1), (PassAbandoned(1.2, 1), 1.2))
    assert due(sequencer, 1.2)[-1] == "stand"
