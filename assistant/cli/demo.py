"""`demo`: a house that plays by itself."""

import webbrowser
from enum import StrEnum
from threading import Thread
from typing import Annotated

import typer

from assistant.cli.running import start_logging, stop_request, wait_for


class Language(StrEnum):
    en = "en"
    fr = "fr"
    it = "it"


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port")] = 8000,
    browser: Annotated[bool, typer.Option(help="Open the table in a browser")] = True,
    language: Annotated[Language, typer.Option(case_sensitive=False)] = Language.en,
) -> None:
    """A playing table and a pit full of simulated ones, with no hardware or login. Nothing is kept."""
    stop = stop_request()
    from assistant.demo.house import PRACTICE_TABLE, running_demo

    start_logging(quiet=True)
    with running_demo(port, language.value) as address:
        print(f"The table: {address}/table/1\nThe pit:   {address}/pit")
        print(f"Practice:  {address}/table/{PRACTICE_TABLE}/practice\nCtrl-C stops.", flush=True)
        if browser:  # A text browser would not return.
            Thread(target=webbrowser.open, args=(f"{address}/table/1",), daemon=True).start()
        wait_for(stop)
