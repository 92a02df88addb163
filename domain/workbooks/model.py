"""A workbook without its looks: values, formulas and names, as text that can be reviewed."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from domain.fields.values import Cell
from domain.model import Model
from domain.names import fold


def _plain(values: object) -> object:
    """Stops at the first fault. Validation would list four for each of any number of cells."""
    for cell, value in values.items() if isinstance(values, dict) else ():
        if not isinstance(value, Cell):
            raise ValueError(f"{str(cell)[:80]} should hold a number, text, true or false")
    return values


class Tab(Model):
    name: str
    values: Annotated[dict[str, Cell], BeforeValidator(_plain)] = Field(default_factory=dict)
    """By cell, as `B2`. Text here is never a formula."""
    formulas: dict[str, str] = Field(default_factory=dict)
    """With Excel's names and meaning, and a leading `=`. The key is a cell, or a range that is
    filled from its first cell. One that gives several values spills."""
    arrays: dict[str, str] = Field(default_factory=dict)
    """Array formulas, each by the range that it fills."""


class Workbook(Model):
    tabs: tuple[Tab, ...] = Field(fail_fast=True)
    names: dict[str, str] = Field(default_factory=dict)
    """Named ranges, as `{"Bids": "Round!$E$2:$E$21"}`."""

    def tab(self, name: str) -> Tab | None:
        return next((each for each in self.tabs if fold(each.name) == fold(name)), None)
