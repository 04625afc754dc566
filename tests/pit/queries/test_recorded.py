from datetime import datetime

from assistant.pit.queries.recorded import recorded_rounds
from tests.pit.playing import LOSS, WIN, write_past

EVE, NIGHT = "2025-01-09T21:00+00:00", "2025-01-10T21:00+00:00"


def test_a_review_gets_finished_rounds_as_last_shown_by_the_cctvs_clock(serve, either_config):
    config = either_config.model_copy(update={"cctv_offset": 3600})
    write_past(config, (EVE, WIN), (NIGHT, [*LOSS, "fix 3 QD", *LOSS, "bet 1 10", "TS"]))
    pit = serve(config).house.pit
    assert pit.catch_up(60)
    shown = datetime.fromisoformat(NIGHT).timestamp() + 3600
    found = recorded_rounds(pit.database, pit.clock, "1", shown - 1, shown + 600)
    assert [(each.began - shown, each.report["boxes"][0]["net"]) for each in found] == [
        (0, "10.00"),
        (50, "-10.00"),
    ]
