import errno
import fcntl
import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from assistant.errors import BadInput
from assistant.store.accounts.accounts import Accounts
from assistant.store.backup import back_up, restore
from assistant.store.journal.journal import Journal, Origin
from assistant.store.journal.verify import verify_journal
from assistant.store.pictures import Pictures
from tests.store.journals import journal_path, tamper, write


@pytest.fixture
def data(tmp_path):
    write(tmp_path / "data", 9)
    return tmp_path / "data"


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "stick" / "monday"


def test_a_backup_taken_in_play_is_a_whole_beginning_of_the_journal(data, copy):
    done = threading.Event()

    def play(journal):
        while not done.is_set():
            journal.append("input", "AS", Origin())
            journal.append("result", "{}", Origin())
            journal.commit()

    with Journal(journal_path(data)) as journal, ThreadPoolExecutor() as pool:
        playing = pool.submit(play, journal)
        try:
            head = back_up(data, copy)["1"]
        finally:
            done.set()
        playing.result()
    assert head.seq % 2 == 0, "an input was parted from its result"
    assert verify_journal(journal_path(copy)).head == head
    assert verify_journal(journal_path(data), [head.seq]).fault_against(head) is None


def test_a_restore_goes_on_in_a_linked_journal_and_keeps_what_it_replaces(data, copy):
    picture = Pictures(data / "tables/1/pictures").put(b"a card")
    head = back_up(data, copy)["1"]
    later = write(data, 5)
    _, aside = restore(copy, data)
    with Journal(journal_path(data), readonly=True) as journal:
        first, opening = journal.first(), journal.head
    assert (opening.kind, opening.seq, opening.previous) == ("opening", head.seq + 1, head.hash)
    assert json.loads(opening.text)["continues"] == first.journal != opening.journal
    assert verify_journal(journal_path(data)).fault is None
    assert verify_journal(journal_path(aside)).head == later
    assert Pictures(data / "tables/1/pictures").path(picture).read_bytes() == b"a card"


def test_a_restore_revives_no_token_and_no_removed_account(data, copy, tmp_path):
    with closing(Accounts(data)) as accounts:
        token = accounts.tokens.issue_api_token(accounts.add("Zoé", "supervisor", "password"), "api", 1)
        back_up(data, copy)
        accounts.remove("Zoé")
    restore(copy, data)
    restore(copy, tmp_path / "new-pc")
    with closing(Accounts(data)) as same_pc, closing(Accounts(tmp_path / "new-pc")) as new_pc:
        assert not same_pc.exist()
        assert new_pc.with_password("Zoé", "password")
        assert new_pc.tokens.find(token) is None


def test_one_table_can_be_restored_alone(data, copy):
    write(data, 3, table="2")
    back_up(data, copy)
    later = write(data, 1)
    assert list(restore(copy, data, ["2"])[0]) == ["2"]
    assert verify_journal(journal_path(data)).head == later


def test_a_running_table_is_not_restored_over(data, copy):
    back_up(data, copy)
    with Journal(journal_path(data)), pytest.raises(BadInput, match="stop the service"):
        restore(copy, data)
    assert [path.name for path in data.iterdir()] == ["tables"]


@pytest.mark.parametrize(
    "script", ["UPDATE entries SET text = '' WHERE seq = 4", "DELETE FROM entries WHERE seq > 3"]
)
def test_a_spoiled_backup_is_refused_before_anything_is_touched(data, copy, script):
    head = back_up(data, copy)["1"]
    tamper(copy, script)
    with pytest.raises(BadInput, match="entry 4 was"):
        restore(copy, data)
    assert verify_journal(journal_path(data)).head == head


@pytest.mark.parametrize(
    "manifest", ["[]", "{", '{"version": 2}', json.dumps({"version": 1, "heads": {"../x": "1:" + "0" * 64}})]
)
def test_a_strange_manifest_is_refused(data, copy, manifest):
    back_up(data, copy)
    (copy / "backup.json").write_text(manifest)
    with pytest.raises(BadInput, match="monday"):
        restore(copy, data)


def test_a_backup_that_fails_leaves_nothing_that_looks_like_one(data, copy):
    tamper(data, "DELETE FROM entries WHERE seq = 4")
    with pytest.raises(BadInput, match="entry 4 was removed"):
        back_up(data, copy)
    assert list(copy.parent.iterdir()) == []


def test_a_backup_overwrites_nothing(data, copy):
    back_up(data, copy)
    with pytest.raises(BadInput, match="exists already"):
        back_up(data, copy)


def test_every_file_is_flushed_where_only_what_is_open_for_writing_can_be(data, copy, tmp_path, monkeypatch):
    """Those are Windows's terms. A folder cannot be opened for writing."""
    flushed = set()

    def fsync(descriptor):
        if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
            raise OSError(errno.EBADF, "Bad file descriptor")
        flushed.add(os.fstat(descriptor).st_ino)

    (data / "tables/1/layout.toml").touch(mode=0o400)
    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr(sys, "platform", "win32")
    back_up(data, copy)
    assert flushed == {path.stat().st_ino for path in copy.rglob("*") if path.is_file()}
    assert (copy / "tables/1/layout.toml").stat().st_mode & 0o777 == 0o600
    restore(copy, tmp_path / "new")
    assert journal_path(tmp_path / "new").stat().st_ino in flushed


def test_a_backups_folders_and_its_own_name_are_flushed_where_they_can_be(data, copy, monkeypatch):
    flushed = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.add(os.fstat(descriptor).st_ino))
    back_up(data, copy)
    assert flushed >= {folder.stat().st_ino for folder in (copy.parent, copy, copy / "tables/1")}
