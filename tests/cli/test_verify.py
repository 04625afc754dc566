import shutil

import pytest

from assistant.store.pictures import Pictures
from tests.cli.typed import refusal, run
from tests.store.journals import journal_path, tamper, write

ROUND = ("bet 1 10", "TS 9H KD", "stand", "TC")


def verify(data, *options):
    result = run("verify", "--data", data, *options)
    return result.exit_code, result.stdout


@pytest.fixture
def played(serve):
    served = serve()
    served.send(*ROUND)
    assert served.house.pit.catch_up()
    return served


def test_the_exit_status_says_whether_every_table_is_whole(tmp_path):
    write(tmp_path, 9)
    head = write(tmp_path, 3, table="2")
    assert verify(tmp_path)[0] == 0
    tamper(tmp_path, "UPDATE entries SET text = 'bet 1 500' WHERE seq = 4")
    status, said = verify(tmp_path)
    assert status == 1
    assert "Table 1: NOT WHOLE: entry 4 was changed" in said
    assert f"Table 2: whole, 4 entries, head {head}" in said


@pytest.mark.parametrize("other_tables", [[], ["2"]])
def test_a_head_copied_from_paper_shows_a_cut_end(tmp_path, other_tables):
    for table in other_tables:
        write(tmp_path, 20, table)
    head = write(tmp_path, 9)
    copied = f"{head.seq}: {head.hash[:32].upper()} {head.hash[32:]}"
    assert verify(tmp_path, "--head", copied)[0] == 0
    tamper(tmp_path, "DELETE FROM entries WHERE seq = 10")
    assert [verify(tmp_path)[0], verify(tmp_path, "--head", copied)[0]] == [0, 1]


def test_the_pits_copy_shows_a_cut_end_or_a_journal_begun_anew(played):
    data = played.house.config.data
    assert verify(data)[0] == 0
    played.stop()
    tamper(data, "DELETE FROM entries WHERE seq > 4")
    status, said = verify(data)
    assert (status, "entry 5 was removed" in said) == (1, True)
    shutil.rmtree(journal_path(data).parent)
    write(data, 50)
    status, said = verify(data)
    assert (status, "which is gone" in said) == (1, True)


def test_after_a_restore_the_table_plays_on_and_verify_says_what_was_left_out(played, serve, tmp_path):
    data = played.house.config.data
    assert run("backup", tmp_path / "copy", "--data", data).exit_code == 0
    played.send(*ROUND)
    played.stop()
    assert "restored up to entry" in run("restore", tmp_path / "copy", "--data", data).stdout
    again = serve()
    again.send(*ROUND)
    assert again.table.view["round"] == 2
    assert again.house.pit.catch_up()
    status, said = verify(data)
    assert (status, "a restore left out entries" in said) == (0, True)
    again.stop()
    run("restore", tmp_path / "copy", "--data", data)  # Sets aside a whole journal that the pit knows.
    assert verify(data)[0] == 0


def test_pictures_are_checked_when_asked(tmp_path):
    write(tmp_path, 1)
    pictures = Pictures(tmp_path / "tables/1/pictures")
    path = pictures.path(pictures.put(b"a king"))
    assert verify(tmp_path, "--pictures")[0] == 0
    path.write_bytes(b"an ace")
    assert verify(tmp_path, "--pictures")[0] == 1


def test_nothing_to_check_is_not_called_whole(tmp_path):
    assert "no journal here" in refusal("verify", "--data", tmp_path)
    write(tmp_path, 1)
    assert "no table '9'" in refusal("verify", "--data", tmp_path, "--table", "9")
    assert "SEQ:HASH" in refusal("verify", "--data", tmp_path, "--head", "abc")
    journal_path(tmp_path).unlink()
    assert verify(tmp_path)[0] == 1
