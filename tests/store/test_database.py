from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import inspect

from assistant.store.database import migrate, open_sqlite


def revisions(folder, *steps):
    folder.mkdir()
    for number, step in enumerate(steps, 1):
        earlier = f"{number - 1:04}" if number > 1 else None
        (folder / f"{number:04}_step.py").write_text(
            f"from alembic import op\nrevision, down_revision = '{number:04}', {earlier!r}\n"
            f"def upgrade():\n    {step}\n"
        )
    return folder


def creating(table):
    return f"op.execute('CREATE TABLE {table} (id INTEGER)')"


def tables(engine):
    return set(inspect(engine).get_table_names())


def test_threads_that_migrate_at_once_each_get_their_own_schema(tmp_path):
    folders = {name: revisions(tmp_path / name, creating(name)) for name in ("pit", "journal")}

    def migrated(name):
        engine = open_sqlite(None)
        migrate(engine, folders[name])
        return tables(engine)

    names = list(folders) * 8
    with ThreadPoolExecutor(len(names)) as pool:
        assert list(pool.map(migrated, names)) == [{name, "alembic_version"} for name in names]


def test_the_product_may_be_installed_in_a_folder_of_any_name(tmp_path):
    engine = open_sqlite(tmp_path / "data.sqlite")
    migrate(engine, revisions(tmp_path / "Program Files, 100%; é", creating("first"), creating("second")))
    assert tables(engine) == {"first", "second", "alembic_version"}


def test_a_revision_that_fails_undoes_those_before_it(tmp_path):
    engine = open_sqlite(tmp_path / "data.sqlite")
    with pytest.raises(ZeroDivisionError):
        migrate(engine, revisions(tmp_path / "revisions", creating("first"), "1 / 0"))
    assert tables(engine) == set()
