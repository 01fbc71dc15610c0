"""Hosting from the command line."""

import sys
import tempfile
import time
from pathlib import Path
from typing import NoReturn

import segno

from playground.engine.errors import PlaygroundError
from playground.hosting.session import Session


def attend(session: Session) -> NoReturn:
    """Give out the links, and wait. Output that is not to a terminal may be a log: it gets none."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            print(session.reach, *session.remarks, sep="\n")
            if sys.stdout.isatty():
                for seat, link in session.links.items():
                    print(f"\n{session.name(seat)}: {link}")
                    segno.make_qr(link).terminal(compact=True)
            else:
                lines = (f"{session.name(seat)}: {link}\n" for seat, link in session.links.items())
                (path := Path(folder, "links.txt")).write_text("".join(lines), "utf-8")
                print(f"The links are in {path}")
            print("Ctrl+C stops it. The same command then goes on with the game.", flush=True)
            while not session.gathering.error:
                time.sleep(0.2)
            raise PlaygroundError(session.gathering.error)
        finally:
            session.stop()
