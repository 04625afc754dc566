from dataclasses import replace

from assistant.cards import Card
from assistant.readers.sightings import Gap, Health, OutOfOrder, PassAbandoned, PassBegan, Passed, SeenUpTo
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


def seen(sequencer, now, *sightings):
    for sighting in sightings:
        sequencer.add(sighting, now, "camera")
    return due(sequencer, now)


def keyed_at_ten(delay):
    """The camera has shown all that it usually has by then."""
    sequencer = Sequencer()
    seen(sequencer, 10, SeenUpTo(10 - delay, delay))
    sequencer.add_key("stand", 10, 10)
    return sequencer


def a_pass(at):
    return PassBegan(at, 1), ACE


def kinds(items):
    return [item if isinstance(item, str) else type(item) for item in items]


def test_a_prompt_camera_holds_up_no_key():
    assert due(keyed_at_ten(delay=0.1), 10) == ["stand"]


def test_a_key_waits_for_a_card_that_a_late_camera_has_yet_to_show():
    sequencer = keyed_at_ten(delay=1)
    assert due(sequencer, 10) == []
    assert seen(sequencer, 10.5, *a_pass(9.5), SeenUpTo(9.5, 1)) == [ACE]
    assert seen(sequencer, 11, SeenUpTo(10, 1)) == ["stand"]


def test_a_key_goes_before_a_card_that_came_after_it_however_late_both_are():
    assert seen(keyed_at_ten(delay=1), 11.3, SeenUpTo(10.2, 1), *a_pass(10.3)) == ["stand", ACE]


def test_a_key_that_cannot_wait_leaves_a_doubt_and_so_does_the_card_that_it_overtook():
    sequencer = keyed_at_ten(delay=1)
    assert due(sequencer, 12.9) == []
    assert kinds(due(sequencer, 13)) == [OutOfOrder, "stand"]
    assert kinds(seen(sequencer, 14, *a_pass(9.5))) == [OutOfOrder, Passed]
    assert seen(sequencer, 14, *a_pass(10.5)) == [ACE]


def test_while_the_delay_has_grown_a_card_close_to_a_key_is_a_doubt_and_one_far_from_it_is_not():
    sequencer = keyed_at_ten(delay=1)
    grown = SeenUpTo(9.4, 1, delay_has_grown=True)
    assert kinds(seen(sequencer, 11.5, grown, *a_pass(9.5))) == [OutOfOrder, Passed]
    assert seen(sequencer, 14, replace(grown, at=12), *a_pass(12)) == ["stand", ACE]


def test_no_key_waits_for_a_camera_that_is_down():
    assert kinds(seen(keyed_at_ten(delay=1), 10, Health(10, "down", "absent"))) == [Health, "stand"]


def test_a_gap_comes_before_a_key_that_was_pressed_in_it_and_after_it_too():
    found = seen(keyed_at_ten(delay=1), 11.5, Gap(10.5, "blind"), SeenUpTo(10.5, 1))
    assert kinds(found) == [Gap, "stand", Gap]


def test_a_key_that_a_page_held_back_takes_its_own_place_or_leaves_a_doubt():
    sequencer = keyed_at_ten(delay=1)
    assert seen(sequencer, 11.5, SeenUpTo(10.5, 1), PassBegan(10.5, 1)) == ["stand"]
    sequencer.add_key("double", 10.2, 11.5)
    assert seen(sequencer, 12, ACE) == ["double", ACE]
    sequencer.add_key("split", 10.25, 12)
    assert kinds(due(sequencer, 12)) == [OutOfOrder, "split"]


def test_from_a_camera_that_may_be_later_than_it_seems_only_a_card_soon_after_a_key_is_a_doubt():
    sequencer = keyed_at_ten(delay=1)
    unsure = SeenUpTo(9.4, 1, unseen_delay=2)
    assert seen(sequencer, 10.5, unsure, *a_pass(9.5)) == [ACE]
    found = seen(sequencer, 12.5, replace(unsure, at=11.4), *a_pass(11.5))
    assert kinds(found) == ["stand", OutOfOrder, Passed]
    assert seen(sequencer, 13.5, replace(unsure, at=12.4), *a_pass(12.5)) == [ACE]
