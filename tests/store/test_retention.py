import os
import time

import pytest

from assistant.store.journal.journal import Journal, Origin
from assistant.store.journal.verify import verify_journal
from assistant.store.pictures import Pictures
from assistant.store.retention import sweep_pictures

DAYS_OLD = {1: 40, 2: 35, 3: 20, 4: 10, 5: 0}  # By round. Each has one picture of 100 bytes.


@pytest.mark.parametrize(
    ("quota", "disputed", "kept"),
    [
        pytest.param(1000, [], [3, 4, 5], id="old pictures go"),
        pytest.param(200, [], [4, 5], id="the quota takes the oldest"),
        pytest.param(1000, [1], [1, 3, 4, 5], id="a dispute outlasts the time"),
        pytest.param(300, [1], [1, 4, 5], id="a dispute counts towards the quota"),
        pytest.param(0, [3], [3, 5], id="a dispute and the last hour outlast the quota"),
    ],
)
def test_pictures_expire_and_the_journal_stays_whole(tmp_path, quota, disputed, kept):
    pictures, paths = Pictures(tmp_path / "pictures"), {}
    with Journal(tmp_path / "journal.sqlite") as journal:
        for round, days in DAYS_OLD.items():
            digest = pictures.put(bytes([round]) * 100)
            journal.append("input", "AS", Origin(), round, digest)
            paths[round] = pictures.path(digest)
            os.utime(paths[round], (0, time.time() - days * 86_400))
        journal.commit()
    swept = sweep_pictures(tmp_path, days=30, quota_bytes=quota, disputed=disputed)
    assert [round for round, path in paths.items() if path.exists()] == kept
    assert swept == (5 - len(kept), 100 * len(kept))
    assert verify_journal(tmp_path / "journal.sqlite").fault is None
