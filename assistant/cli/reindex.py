"""`reindex`: the pit's rounds, alerts and totals, made again from its copy of the journals."""

from assistant.cli.export import ConfigFile, Data, opened_pit


def reindex(data: Data = None, config: ConfigFile = None) -> None:
    """Rebuilds the pit's indexes. Tables play on meanwhile, and acknowledgements are kept."""
    from assistant.pit.index.rebuild import rebuild

    with opened_pit(data, config) as (_, database), database.writing() as connection:
        count = rebuild(connection)
    print(f"Rounds indexed: {count}")
