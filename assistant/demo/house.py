"""Setting the demo up, and clearing it away."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.config import Config, TableConfig
from assistant.demo import floor, footage, review
from assistant.demo.croupier import key
from assistant.demo.tray import SHIFT_SO_FAR
from assistant.demo.visitor import VisitorTable
from assistant.house import House
from assistant.readers.serial.settings import PROTOCOLS
from assistant.readers.serial.simulator import Simulator
from assistant.store.journal.journal import utc_now
from assistant.web.app import create_app
from assistant.web.server import serving

PRACTICE_TABLE = "P"
_PRACTICE_RULES = 'extends = "montmartre"\nside_bets = ["perfect-pairs", "21+3", "lucky-ladies", "hyper"]\n'
_CHANGES_SHIFT, _CALLS_THE_FLOOR = "7", "4"


@contextmanager
def running_demo(port: int, language: str = "en") -> Iterator[str]:
    """Gives the address. Table 1 has a table camera, 2 a shoe camera, the other real ones a serial shoe."""
    with ExitStack() as stack:
        data = Path(stack.enter_context(TemporaryDirectory(prefix="dealer-assistant-")))
        shoes = {
            str(number): stack.enter_context(Simulator(protocol, tcp_port=0))
            for number, protocol in enumerate(PROTOCOLS, 3)
        }
        simulated = [
            TableConfig(id=id, shoe=shoe.settings, rules="italian" if int(id) % 3 == 0 else "montmartre")
            for id, shoe in shoes.items()
        ]
        (rules := data / "side-bets.toml").write_text(_PRACTICE_RULES)
        practice = TableConfig(id=PRACTICE_TABLE, practice=True, rules=str(rules))
        tables = [TableConfig(id="1"), TableConfig(id="2"), *simulated, practice]
        config = Config.model_validate({"data": data, "port": port, "language": language, "tables": tables})
        trays = {
            each.id: floor.write_history(config, each, int(each.id), changes_shift=each.id == _CHANGES_SHIFT)
            for each in simulated
        }
        review.write_record(config)

        house = stack.enter_context(House(config))
        review.add_review(house)
        for id in ("1", "2"):
            key(house.tables[id], *SHIFT_SO_FAR)
        key(house.tables[_CALLS_THE_FLOOR], "call relief")  # It stands until the visitor answers it.
        visitor_table = VisitorTable(house.tables["1"], footage.from_above)
        visitor_table.watch()
        stack.callback(visitor_table.stop)
        acts = [
            floor.SimulatedTable(house.tables[id], shoe, trays[id], seed=100 + int(id))
            for id, shoe in shoes.items()
        ]
        for act in [footage.at_the_shoe(house.tables["2"]), *acts]:
            act.start()
            stack.callback(act.stop)
        house.pit.catch_up(timeout=120)
        house.pit.acknowledge_before(utc_now() - timedelta(minutes=10), "demo")

        app = create_app(house)
        app.include_router(visitor_table.router)
        yield stack.enter_context(serving(app, house))
