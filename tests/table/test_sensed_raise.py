from assistant.game import Rules
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.table import Table


def test_a_sensors_raise_that_would_need_a_pin_keeps_the_stake_and_is_a_late_bet(tmp_path):
    rules = Rules.from_dict({"raise_needs_pin_above": "50"})
    lines = ["sensed 2 20", "TS 6D TH", "sensed 2 400", "sensed 2 400", "stand", "KC 9S"]
    with Journal(tmp_path / "journal") as journal:
        table = Table(journal, rules)
        for id, line in enumerate(lines):
            table.enter(Command(str(id), line))
        journal.commit()
        for view in table.view(), Table(journal, rules).view():
            (alert,) = view["alerts"]
            assert (alert["kind"], alert["stake"]["before"]) == ("late_bet", "20.00")
            assert (alert["stake"]["after"], view["boxes"][1]["net"], view["raises"]) == ("400.00", 2000, [])
