"""What the tables last told the pit of themselves."""

import json

import sqlalchemy as sa

from assistant.pit.schema import journals
from assistant.pit.sync.status import TableStatus


def statuses(connection: sa.Connection, table_id: str | None = None) -> dict[str, TableStatus]:
    query = sa.select(journals.c.table_id, journals.c.status).where(journals.c.status.is_not(None))
    if table_id is not None:
        query = query.where(journals.c.table_id == table_id)
    return {id: json.loads(status) for id, status in connection.execute(query.order_by(journals.c.seen))}
