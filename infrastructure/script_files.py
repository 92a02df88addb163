"""Reads a match script from a JSON or YAML file, and the sheets that it names."""

from pathlib import Path

from application.json_text import read_json
from application.playback import OpenSheet
from application.script import Script
from application.sheets import grid
from domain.errors import Invalid
from domain.parsing import parse
from domain.rules.match import Catalogue
from infrastructure.decoding import decode
from infrastructure.matches import installed_matches
from infrastructure.script_yaml import read_yaml
from infrastructure.spreadsheets import SpreadsheetFiles

MAX_BYTES = 1024 * 1024


def load_script(path: Path, rules: Catalogue | None = None) -> Script:
    text = decode(_read(path, MAX_BYTES))
    if path.suffix.lower() == ".json":
        document = read_json(text)
    else:
        document = read_yaml(text, rules or installed_matches())
    return parse(Script, document, code="bad_script", subject="The script")


def sheets_beside(script: Path) -> OpenSheet:
    def open_sheet(name: str) -> grid.Sheet:
        path = script.parent / name.replace("\\", "/")
        return SpreadsheetFiles().read(_read(path, grid.MAX_BYTES))

    return open_sheet


def _read(path: Path, most: int) -> bytes:
    """Reads no further than the limit, however large the file is."""
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise Invalid("unreadable_file", f"Cannot read {path}: {why}.") from None
    if len(raw) > most:
        raise Invalid("file_too_large", f"{path} is larger than {most >> 20} MB.")
    return raw
