"""Each shift's totals, derived from the entries as they arrive."""

from collections.abc import Sequence

import sqlalchemy as sa

from assistant.bank.lines import prefix_of, shift_of
from assistant.pit import replica
from assistant.pit.clock import Span, moment_of
from assistant.pit.index.indexer import ID_LENGTH
from assistant.pit.index.shift_tallies import tally_shifts
from assistant.pit.schema import entries, shifts
from assistant.store.journal.entries import Entry
from assistant.table.bank import fold_shift


def entries_of_shift(connection: sa.Connection, journal: str, number: int, first_seq: int = 0) -> list[Entry]:
    """As that journal has it: what a restore lost is left out, since the table will enter it again."""
    in_the_bank = entries.c.round == 0, entries.c.seq >= first_seq, entries.c.kind == "bank"
    return replica.chain_entries(
        connection, journal, *in_the_bank, entries.c.text.startswith(prefix_of(number))
    )


def index_shifts(connection: sa.Connection, table_id: str, new: Sequence[Entry]) -> None:
    touched = dict.fromkeys((entry.journal, shift_of(entry.text)) for entry in new if entry.kind == "bank")
    for journal, number in touched:
        own = entries_of_shift(connection, journal, number)
        shift, id = fold_shift(own, number), own[0].hash[:ID_LENGTH]
        began = moment_of(shift.began)
        connection.execute(shifts.delete().where(shifts.c.id == id))
        connection.execute(
            shifts.insert().values(
                id=id,
                journal=journal,
                number=number,
                table_id=table_id,
                currency=shift.currency,
                began=began,
                ended=shift.ended and moment_of(shift.ended),
                first_seq=own[0].seq,
                drop_counted=shift.drop_counted,
                **shift.totals._asdict(),
            )
        )
        tally_shifts(connection, table_id, Span(began, began))
