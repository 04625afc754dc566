import pytest
from playwright.sync_api import expect

from assistant.pit.sync import lost_journals
from assistant.store.backup import back_up, restore
from assistant.store.journal.journal import Journal
from tests import loopback
from tests.pit.playing import WIN, rounds
from tests.store.journals import journal_path
from tests.waiting import eventually


def play_a_night(serve, config):
    served = serve(config)
    served.send(*WIN)
    assert served.house.pit.catch_up(60)
    served.stop()


def tiles(served):
    return loopback.get(f"{served.url}/api/pit/floor").json()["tiles"]


def lost(served):
    assert served.house.pit.catch_up(60)
    with (
        Journal(served.table.journal_path, readonly=True) as journal,
        served.house.pit.database.reading() as connection,
    ):
        return lost_journals.lost_before(connection, [journal.uuid])


def test_an_emptied_journal_is_named_in_the_log_after_every_start(serve, either_config, caplog, monkeypatch):
    monkeypatch.setattr(lost_journals, "STALE_SECONDS", 0)
    play_a_night(serve, either_config)
    path = journal_path(either_config.data)
    for file in path.parent.glob("journal.sqlite*"):
        file.write_bytes(b"")
    named = f"new record at round 1: {path} was missing or empty"
    for starts in (1, 2):
        served = serve(either_config)
        eventually(lambda served=served: any(tile["journal_lost"] for tile in tiles(served)))
        # The tile may still be that of the start before, so the log is waited for too.
        eventually(lambda starts=starts: caplog.text.count(named) >= starts)
        served.stop()
        assert caplog.text.count(named) == starts


def test_a_deleted_journal_is_on_both_screens_until_a_supervisor_accepts_it(
    serve, config, touch_screen, page
):
    play_a_night(serve, config)
    journal_path(config.data).unlink()
    served = serve(config)
    page.goto(f"{served.url}/table/1")
    expect(page.locator("#attention")).to_contain_text("Journal lost: the record began again at round 1")
    pit = touch_screen.new_page()
    pit.goto(f"{served.url}/pit")
    expect(pit.locator(".tile.alarmed")).to_contain_text("Journal lost")
    assert [tile["twinned"] for tile in tiles(served)] == [False]

    pit.on("dialog", lambda question: question.accept())
    pit.get_by_role("button", name="Accept the new record").click()
    for screen in (pit, page):
        expect(screen.locator("main")).not_to_contain_text("Journal lost")
    assert len(rounds(served)) == 1


@pytest.mark.parametrize("remedy", ["restore", "put back"])
def test_a_journal_that_is_recovered_is_no_longer_lost(serve, config, tmp_path, remedy):
    play_a_night(serve, config)
    back_up(config.data, tmp_path / "backup")
    folder = config.folder_of("1")
    folder.rename(tmp_path / "unmounted")
    served = serve(config)
    assert len(lost(served)) == 1
    served.stop()
    if remedy == "restore":
        restore(tmp_path / "backup", config.data)
    else:
        folder.rename(tmp_path / "stand-in")
        (tmp_path / "unmounted").rename(folder)
    assert lost(serve(config)) == []


def test_another_machine_under_the_same_id_is_no_lost_journal(serve, config, cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(lost_journals, "STALE_SECONDS", 600)
    shared = config.model_copy(update={"database": cluster.new_database()})
    assert lost(serve(shared)) == []
    assert lost(serve(shared.model_copy(update={"data": tmp_path / "other"}))) == []
