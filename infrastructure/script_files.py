"""Reads a match script from a JSON or YAML file."""

from pathlib import Path

import yaml

from application.json_text import read_json
from application.script import Script
from domain.errors import Invalid
from domain.parsing import parse
from infrastructure.files import read_file


def load_script(path: Path) -> Script:
    raw = read_file(path)
    try:
        document = read_json(raw) if path.suffix.lower() == ".json" else yaml.safe_load(raw)
    except yaml.YAMLError as error:
        raise Invalid("bad_script", f"This is not valid YAML: {error}") from None
    return parse(Script, document, code="bad_script", subject="The script")
