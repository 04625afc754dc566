"""What routes are handed."""

from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection

from assistant.errors import quoted
from assistant.house import House
from assistant.table.live import LiveTable
from assistant.web.refusals import HttpRefusal


async def _house(request: HTTPConnection) -> House:
    house: House = request.app.state.house
    return house


TheHouse = Annotated[House, Depends(_house)]


async def _table(table_id: str, house: TheHouse) -> LiveTable:
    if table_id not in house.tables:
        detail = f"there is no table {quoted(table_id)} on this machine"
        raise HttpRefusal(404, detail, "no_such_table", {"table": table_id[:40]})
    return house.tables[table_id]


TheTable = Annotated[LiveTable, Depends(_table)]
