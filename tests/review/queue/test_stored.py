import shutil

from assistant.config import Config, ReviewSettings
from assistant.house import House
from tests.stored import STORED


def test_a_review_of_the_first_version_opens_beside_one_that_is_damaged(tmp_path, caplog):
    shutil.copytree(STORED / "review-1/data", tmp_path / "data")
    (damaged := tmp_path / "data/reviews/00").mkdir()
    (damaged / "review.json").write_text('{"version": 1, "id": ')
    with House(Config(data=tmp_path / "data", reviews=ReviewSettings(days=36_500))) as house:
        (review,) = house.reviews.store.all()
        rounds = house.reviews.outcome(review).rounds
        assert list(house.reviews.cameras.layouts()) == ["saved:Table 1"]
    assert [each.report["dealer"]["total"] for each in rounds] == [18, 21, 24]
    assert rounds[1].report["boxes"][2]["hands"][0]["cards"] == ["5D", "4H", "3C", "8H"]
    assert [finding["kind"] for finding in rounds[2].findings] == ["mispay"]
    assert review.conclusions[3].text == "Box 6 won, and was taken."
    assert "00/review.json is damaged" in caplog.text
