"""`backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.options import ConfigOption, DataOption, configured


def backup(
    folder: Annotated[Path, typer.Argument(help="A new folder to hold the backup.")],
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Copy the journals, pictures and accounts, and verify the copy. The tables may play on."""
    from assistant.store.backup import back_up, practice_folders

    data = configured(data, config).data
    for table, head in back_up(data, folder).items():
        print(f"Table {table}: {head.seq} entries, head {head}")
    for left_out in practice_folders(data):
        print(f"Practice table {left_out.name}: left out")
    print(f"Backed up to {folder}")


def restore(
    folder: Annotated[Path, typer.Argument(help="A folder that `backup` made.")],
    data: DataOption = None,
    config: ConfigOption = None,
    table: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this table.")] = None,
) -> None:
    """Restore a backup, with the service stopped. Each table goes on in a new, linked journal."""
    from assistant.store import backup as backups

    heads, aside = backups.restore(folder, configured(data, config).data, table or ())
    for table_id, head in heads.items():
        print(f"Table {table_id}: restored up to entry {head.seq}; it goes on in a new journal")
    if aside:
        print(f"What was replaced is kept in {aside}")
