"""`doctor`: is this PC ready for the night?"""

import typer

from assistant.cli.options import ConfigOption, DataOption, configured
from assistant.redaction import without_passwords


def doctor(config: ConfigOption = None, data: DataOption = None) -> None:
    """Check the disk, the network port, the database, and each table's devices. Exit 1 if any fails."""
    import logging

    from assistant.cli.doctor_checks import examine
    from assistant.config import TableConfig

    logging.getLogger("assistant").addHandler(logging.NullHandler())  # Readers would say it all twice.
    settings = configured(data, config)
    if config is None:
        settings = settings.model_copy(update={"tables": [TableConfig()]})
    failed = False
    for subject, (grade, detail) in examine(settings):
        print(without_passwords(f"{grade:5} {subject}: {detail}"), flush=True)
        failed |= grade == "FAIL"
    raise typer.Exit(failed)
