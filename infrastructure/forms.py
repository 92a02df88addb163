"""Finds a match's own forms: `FORM`, in a module `form` beside its policy's module."""

import importlib
import importlib.util

from domain.rules.form import FormMaker
from domain.rules.match import Match


def form_maker_of(match: Match) -> FormMaker | None:
    package = type(match.policy).__module__.rpartition(".")[0]
    if not package or importlib.util.find_spec(f"{package}.form") is None:
        return None
    return getattr(importlib.import_module(f"{package}.form"), "FORM", None)
