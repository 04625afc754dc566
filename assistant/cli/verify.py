"""`verify`: is the record whole?"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.options import ConfigOption, DataOption, configured
from assistant.errors import BadInput, quoted

if TYPE_CHECKING:
    from assistant.config import Config
    from assistant.store.journal.verify import Head, Verdict


def verify(
    data: DataOption = None,
    config: ConfigOption = None,
    table: Annotated[str | None, typer.Option(metavar="ID", help="Only this table.")] = None,
    head: Annotated[
        list[str] | None, typer.Option(metavar="SEQ:HASH", help="A head from the table's closing report.")
    ] = None,
    pictures: Annotated[bool, typer.Option("--pictures", help="Check each stored picture too.")] = False,
) -> None:
    """Check that no journal entry was changed, removed or reordered. Exit 0 if whole, 1 if not."""
    from assistant.store.backup import practice_folders
    from assistant.store.journal.verify import (
        JOURNAL_FILE,
        Head,
        changed_pictures,
        table_folders,
        verify_journal,
    )

    settings = configured(data, config)
    printed = [Head.parse(text) for text in head or []]
    practice = [folder for folder in practice_folders(settings.data) if table in (None, folder.name)]
    only_practice = practice and not any(settings.data.glob("tables/*"))
    real = [] if only_practice else table_folders(settings.data)
    folders = [folder for folder in real if table in (None, folder.name)]
    if not (folders or practice):
        raise BadInput(f"{settings.data}: there is no table {quoted(table or '')} here")
    pit_heads = _heads_in_pit(settings)  # Before the journals are read, since they only grow.

    whole, found, unclaimed = True, set[str](), set(printed)
    for folder in folders:
        verdict = verify_journal(
            folder / JOURNAL_FILE, [kept.seq for kept in (*printed, *pit_heads.values())]
        )
        found.update(verdict.ends)
        # A head does not name its table. Among several, it belongs to the one that it agrees with.
        own = [kept for kept in printed if len(folders) == 1 or not verdict.fault_against(kept)]
        unclaimed.difference_update(own)
        faults = [verdict.fault] if verdict.fault else _against_heads(folder, verdict, own, pit_heads)
        if pictures:
            faults += [f"the picture {path.name} was changed" for path in changed_pictures(folder)]
        whole = whole and not faults
        for fault in faults:
            print(f"Table {folder.name}: NOT WHOLE: {fault}")
        if not faults:
            print(f"Table {folder.name}: whole, {verdict.head.seq} entries, head {verdict.head}")
    for kept in sorted(unclaimed):
        print(f"NOT WHOLE: no table here has the head {kept}; name its table with --table to learn why")
        whole = False
    # PostgreSQL holds other machines' journals too, but this machine's own pit knows only those here.
    if whole and table is None and settings.database is None:
        for uuid in sorted(pit_heads.keys() - found - _set_aside(settings.data)):
            print(f"NOT WHOLE: the pit holds {pit_heads[uuid].seq} entries of journal {uuid}, which is gone")
            whole = False
    practice_is_whole = [_verify_practice(folder) for folder in practice]
    raise typer.Exit(0 if whole and all(practice_is_whole) else 1)


def _verify_practice(folder: Path) -> bool:
    """Only its chain, since no head of it is kept elsewhere. A damaged one can stop `serve` from starting."""
    from assistant.store.journal.verify import JOURNAL_FILE, verify_journal

    verdict = verify_journal(folder / JOURNAL_FILE)
    finding = f"NOT WHOLE: {verdict.fault}" if verdict.fault else f"whole, {verdict.head.seq} entries"
    print(f"Practice table {folder.name}: {finding}")
    return not verdict.fault


def _set_aside(data: Path) -> set[str]:
    """The journals that a restore replaced."""
    from assistant.store.journal.verify import JOURNAL_FILE, verify_journal

    paths = data.glob(f"replaced-*/tables/*/{JOURNAL_FILE}")
    return {uuid for path in paths for uuid in verify_journal(path).ends}


def _heads_in_pit(config: "Config") -> dict[str, "Head"]:
    from assistant.pit.queries.records import journal_heads
    from assistant.store.backup import PIT_FILE
    from assistant.store.journal.verify import Head

    if config.database is None and not (config.data / PIT_FILE).exists():
        return {}
    try:
        return {uuid: Head(*kept) for uuid, kept in journal_heads(config).items() if kept[0]}
    except BadInput as error:
        if config.database is not None:
            raise
        print(f"The pit's index was not compared: {error}")
        return {}


def _against_heads(
    folder: Path, verdict: "Verdict", printed: list["Head"], pit_heads: dict[str, "Head"]
) -> list[str]:
    witnesses = [("the head given", kept) for kept in printed]
    for uuid in (uuid for uuid in verdict.ends if uuid in pit_heads):
        if verdict.lost_in_restore(uuid, pit_heads[uuid]):
            first, last = verdict.ends[uuid] + 1, pit_heads[uuid].seq
            print(f"Table {folder.name}: a restore left out entries {first} to {last}, which the pit holds")
        else:
            witnesses.append(("the pit's database", pit_heads[uuid]))
    faults = []
    for witness, kept in witnesses:
        if fault := verdict.fault_against(kept):
            faults.append(f"{fault} (by {witness})")
        else:
            print(f"Table {folder.name}: agrees with {witness} up to entry {kept.seq}")
    if not witnesses:
        print(f"Table {folder.name}: no head kept elsewhere was compared, so only the chain is checked")
    return faults
