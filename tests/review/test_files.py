from pathlib import Path

import pytest

from assistant.review.files import ReplayJob

CLIPS = Path(__file__).parents[2] / "fixtures/clips"


@pytest.mark.parametrize(("first_key", "alerts"), [("", []), ("0.0 shuffle", ["impossible_card"])])
def test_cards_seen_from_above_are_counted_through_a_shoe_only_if_its_shuffles_are_keyed(
    tmp_path, first_key, alerts
):
    """The clip's dealer turns up a 6 of diamonds, and the one deck has already given its own."""
    (rules := tmp_path / "rules.toml").write_text('extends = "montmartre"\ndecks = 1\nburn = 0')
    (keys := tmp_path / "keys").write_text(
        f"{first_key}\n0.1 bet 1 10\n0.2 AS 6D KH\n1.8 bet 1 10\n1.8 bet 3 20"
    )
    job = ReplayJob(CLIPS / "table.mp4", str(rules), keys, CLIPS / "table.layout.toml")
    filmed = list(job.run().rounds())[1]
    assert (filmed["dealer"]["cards"][0], [alert["kind"] for alert in filmed["alerts"]]) == ("6D", alerts)
