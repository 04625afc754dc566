from math import inf

from assistant.cards import Card
from assistant.readers.sightings import Health, Passed
from assistant.readers.table_camera.sightings import Arrival, FeltSeen, LyingCard, Spot
from assistant.setup.trial import TrialDeal

ACE = Card.parse("AS")


def lying(area, card=ACE, bare_at=1.0, **how):
    return LyingCard(area, Spot(area, 0, 0, 0), Arrival(bare_at, 2.0), card, **how)


def test_only_cards_that_were_seen_to_be_dealt_count_and_only_until_the_camera_fails():
    trial = TrialDeal(lambda: True)
    cards = lying(0, bare_at=-inf), lying(1), lying(2, None), lying(3, held=True)
    trial.hear("table-camera", FeltSeen(2.0, cards))
    trial.hear("table-camera", FeltSeen(3.0, ()))
    assert trial.view()["areas"] == {1: ["AS"], 2: ["?"]}
    trial.hear("table-camera", Health(4.0, "down", "moved"))
    assert trial.view()["areas"] == {}


def test_no_card_that_leaves_the_shoe_in_play_is_shown(serve):
    served = serve()
    served.table.report("shoe-camera", Passed(1.0, 1, Card.parse("KD")))
    served.send("table closed")
    served.table.report("shoe-camera", Passed(2.0, 2, ACE))
    assert served.house.setups["1"].view()["trial"]["passes"] == ["AS"]
