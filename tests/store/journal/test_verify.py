import pytest

from assistant.store.journal.entries import Entry
from assistant.store.journal.journal import Journal
from assistant.store.journal.verify import verify_journal
from tests.store.journals import journal_path, tamper, write

MOVE = "UPDATE entries SET seq = {1} WHERE seq = {0};".format


@pytest.fixture
def head(tmp_path):
    return write(tmp_path, 9)


def fault(data):
    return verify_journal(journal_path(data)).fault


def test_an_untouched_journal_is_whole(tmp_path, head):
    verdict = verify_journal(journal_path(tmp_path), [head.seq])
    assert (verdict.fault, verdict.head, verdict.fault_against(head)) == (None, head, None)


@pytest.mark.parametrize("column", [name for name in Entry._fields if name != "seq"])
def test_a_change_to_any_field_names_the_first_entry_changed(tmp_path, head, column):
    tamper(tmp_path, f"UPDATE entries SET {column} = {column} || 'x' WHERE seq IN (4, 7)")
    assert fault(tmp_path) == "entry 4 was changed"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("DELETE FROM entries WHERE seq = 4", "entry 4 was removed"),
        ("DELETE FROM entries WHERE seq = 1", "entry 1 was removed"),
        ("DELETE FROM entries WHERE seq = 9;" + MOVE(10, 9), "entry 9 was removed"),
        ("DELETE FROM entries", "entry 1 was removed, and all after it"),
        (MOVE(4, 99) + MOVE(6, 4) + MOVE(99, 6), "entry 4 was reordered"),
        (MOVE(4, 99), "entry 4 was reordered"),
        (MOVE(4, -1), "entry 1 was reordered"),
        (MOVE(10, 11), "entry 10 was changed"),
    ],
)
def test_removal_and_reordering_are_told_apart(tmp_path, head, script, expected):
    tamper(tmp_path, script)
    assert fault(tmp_path) == expected


def test_an_entry_given_a_new_hash_is_betrayed_by_the_next(tmp_path, head):
    with Journal(journal_path(tmp_path), readonly=True) as journal:
        forged = next(journal.entries(after=3))._replace(text="bet 1 500")
    tamper(
        tmp_path, f"UPDATE entries SET text = 'bet 1 500', hash = '{forged.expected_hash()}' WHERE seq = 4"
    )
    assert fault(tmp_path) == "entry 4 was changed, and its hash made anew"


@pytest.mark.parametrize(("rewritten", "expected"), [(0, "entry 8 was removed"), (5, "was rewritten")])
def test_only_a_head_kept_elsewhere_shows_a_cut_or_rewritten_end(tmp_path, head, rewritten, expected):
    tamper(tmp_path, "DELETE FROM entries WHERE seq > 7")
    write(tmp_path, rewritten)
    verdict = verify_journal(journal_path(tmp_path), [head.seq])
    assert verdict.fault is None
    assert expected in verdict.fault_against(head)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"bet 1 7", b"bet 1 \xff"),
        lambda data: b"key-X".join(data.rsplit(b"key-3", 1)),  # Only in the index of commands.
    ],
)
def test_a_damaged_file_is_a_fault_not_a_crash(tmp_path, head, spoil):
    path = journal_path(tmp_path)
    path.write_bytes(spoil(path.read_bytes()))
    assert fault(tmp_path) is not None
