from assistant.config import load_config
from tests.cli.typed import run
from tests.store.journals import tamper, write


def test_postgresql_shows_a_journal_whose_end_was_rewritten(serve, cluster, tmp_path):
    file = tmp_path / "table.toml"
    file.write_text(f"database = '{cluster.new_database()}'\n[[tables]]")
    served = serve(load_config(file))
    served.send("bet 1 10", "TS 9H KD", "stand", "TC")
    assert served.house.pit.catch_up()
    served.stop()
    assert "agrees with the pit's database" in run("verify", "--config", file).stdout

    tamper(tmp_path / "data", "DELETE FROM entries WHERE seq > 4")
    write(tmp_path / "data", 30)
    assert run("verify", "--data", tmp_path / "data").exit_code == 0
    checked = run("verify", "--config", file)
    assert (checked.exit_code, "was rewritten" in checked.stdout) == (1, True)
