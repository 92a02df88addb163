"""Reads a match script from a JSON or YAML file, and the sheets that it names."""

import re
from base64 import b64encode
from pathlib import Path
from typing import Any
from unicodedata import normalize

from application.json_text import read_json
from application.scripts.playback import OpenSheet
from application.scripts.script import Script
from application.sheets import grid
from domain.errors import Invalid
from domain.model import Json
from domain.own.definition import Definition
from domain.parsing import parse
from domain.rules.match import Catalogue
from infrastructure.decoding import decode
from infrastructure.definition_files import typed_definition, typed_move
from infrastructure.files import expanded
from infrastructure.matches import installed_matches
from infrastructure.script_yaml import counted_fields, number_or_truth, read_yaml
from infrastructure.shelf import shelf
from infrastructure.spreadsheets import SpreadsheetFiles
from infrastructure.workbooks.shared import WORKBOOKS

MAX_BYTES = 1024 * 1024
_FENCE = re.compile(r"^(?:`{3,9}|~{3,9})(?:[ \t]?[A-Za-z0-9]{1,12}[ \t]*(?=\r?\n))?", re.MULTILINE)


def load_script(path: Path, rules: Catalogue | None = None) -> Script:
    return read_script(_read(path, MAX_BYTES), path.name, rules, expanded(path).parent)


def load_definition(path: Path) -> Definition:
    return read_definition(_read(path, MAX_BYTES), path.name, expanded(path).parent)


def read_definition(raw: bytes, file_name: str = "", folder: Path | None = None) -> Definition:
    try:
        return _definition(_document(raw, file_name, Catalogue([])), folder)
    except Invalid as fault:
        raise Invalid("bad_definition", fault.detail, **fault.extra) from None


def read_script(
    raw: bytes, file_name: str, rules: Catalogue | None = None, folder: Path | None = None
) -> Script:
    """`folder` is where a definition that it names is looked for."""
    document = _document(raw, file_name, rules := rules or installed_matches())
    if isinstance(document, dict) and isinstance(players := document.get("players"), list):
        listed = {normalize("NFC", name): name for name in players if isinstance(name, str)}
        document = _spelled_as(listed, document) | {"players": players}
    if isinstance(document, dict):
        document = _with_counts(document, rules)
    if isinstance(document, dict) and "definition" in document:
        document = _with_definition(document, folder)
    return parse(Script, document, code="bad_script", subject="The script").admitted(WORKBOOKS)


def sheets_beside(script: Path) -> OpenSheet:
    def open_sheet(name: str) -> grid.Sheet:
        if "\n" in name:
            return SpreadsheetFiles().read(name.encode(errors="replace"))
        path = expanded(script).parent / name.replace("\\", "/")
        return SpreadsheetFiles().read(_read(path, grid.MAX_BYTES))

    return open_sheet


def _document(raw: bytes, file_name: str, rules: Catalogue) -> Any:
    text = _unfenced(decode(raw))
    return read_json(text) if file_name.lower().endswith(".json") else read_yaml(text, rules)


def _definition(document: Any, folder: Path | None) -> Definition:
    """`folder` is where a workbook that it names is looked for."""
    if isinstance(given := typed_definition(document), dict):
        if folder and isinstance(name := given.get("workbook"), str):
            raw = _read(folder / name.replace("\\", "/"), grid.MAX_BYTES)
            given["workbook"] = {"base64": b64encode(raw).decode()}
        given = WORKBOOKS.admit(given)
    return Definition.read(given)


def _with_definition(script: Json, folder: Path | None) -> Json:
    if not isinstance(given := script["definition"], str):
        definition = _definition(given, folder).written()
    elif given in shelf():
        definition = shelf()[given].definition.written()
    elif folder is None:
        raise Invalid(
            "bad_script", "A server cannot open a file. Put the 'definition' in the script."
        )
    else:
        definition = load_definition(folder / given.replace("\\", "/")).written()
    phases = script.get("phases")
    for phase in phases if isinstance(phases, list) else ():
        if isinstance(phase, dict) and isinstance(moves := phase.get("moves"), dict):
            phase["moves"] = {seat: typed_move(move, definition) for seat, move in moves.items()}
    return script | {"definition": definition}


def _unfenced(text: str) -> str:
    """Without the code fence that chat puts round a script. Lines keep their numbers."""
    if not (opening := _FENCE.search(text)):
        return text
    before, mark = text[: opening.start()], opening[0][0]
    inside = text[opening.end() :].rstrip()
    if before.strip() or not inside.endswith(mark * 3) or _FENCE.search(inside.rstrip(mark)):
        line = before.count("\n") + 1
        why = "A code fence must go round the whole script, with nothing outside it."
        raise Invalid("bad_script", f"At line {line}: {why}")
    return before + inside.rstrip(mark)


def _with_counts(script: Json, rules: Catalogue) -> Json:
    """`"2"` and `2.0` are 2 among the garnets, and in an option that takes no text."""
    garnets, options, match = (script.get(key) for key in ("garnets", "options", "match"))
    if isinstance(garnets, dict):
        script = script | {"garnets": {seat: _count(each) for seat, each in garnets.items()}}
    if isinstance(options, dict) and isinstance(match, str):
        counted = counted_fields(rules.latest(match))
        read = {key: _count(each) for key, each in options.items() if counted.get(key)}
        script = script | {"options": options | read}
    return script


def _count(value: Any) -> Any:
    read = number_or_truth(value.strip()) if isinstance(value, str) else value
    return int(read) if isinstance(read, float) and read.is_integer() else read


def _spelled_as(listed: dict[str, str], value: Any) -> Any:
    """An accent can be stored in two ways that look the same, and pasted names mix them."""
    if isinstance(value, str):
        return listed.get(normalize("NFC", value), value)
    if isinstance(value, list):
        return [_spelled_as(listed, each) for each in value]
    if not isinstance(value, dict):
        return value
    spelled = {_spelled_as(listed, key): _spelled_as(listed, each) for key, each in value.items()}
    return spelled if len(spelled) == len(value) else value


def _read(path: Path, most: int) -> bytes:
    """Reads no further than the limit, however large the file is."""
    try:
        with expanded(path).open("rb") as file:
            raw = file.read(most + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise Invalid("unreadable_file", f"Cannot read {path}: {why}.") from None
    if len(raw) > most:
        raise Invalid("file_too_large", f"{path} is larger than {most >> 20} MB.")
    return raw
