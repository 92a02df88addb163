"""Imports the matches that others wrote: files in a folder, and distributions' entry points."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType

from application.plugins.blame import blame
from application.plugins.guarded import guarded
from application.plugins.threads import TimedThread
from application.plugins.time_limit import LIMITS_PER_COMMAND
from domain.errors import BrokenContract, Invalid
from domain.rules.match import Catalogue, Match, Skipped
from domain.rules.naming import Naming
from domain.rules.policy import Policy
from infrastructure.files import expanded
from infrastructure.settings import PluginSettings

ENTRY_POINT_GROUP = "dealer.matches"

_PARTS = {"id": str, "version": int, "title": str, "designer": str, "naming": Naming}


def with_plugins(built_in: Sequence[Match], settings: PluginSettings) -> Catalogue:
    """One that is at fault is skipped whole, and the catalogue says why."""
    found: dict[tuple[str, int], tuple[str, Match]] = {}
    skipped = []
    for source, load in _sources(settings.matches):
        thread = TimedThread(partial(_checked, load))
        try:
            with redirect_stdout(sys.stderr):  # A command's own output may be JSON.
                matches = thread.result(settings.rules_seconds * LIMITS_PER_COMMAND)
            for match in matches:
                if any(each.id == match.id for each in built_in):
                    raise Invalid("", f"'{match.id}' is the id of a built-in match")
                if first := found.get((match.id, match.version)):
                    raise Invalid("", f"{first[0]} has version {match.version} of '{match.id}' too")
        except Exception as error:
            skipped.append(Skipped(source, blame(error)))
        else:
            found |= {(each.id, each.version): (source, each) for each in matches}
    plugins = (guarded(match, settings.rules_seconds) for _, match in found.values())
    return Catalogue([*built_in, *plugins], skipped)


def _sources(folder: Path | None) -> Iterator[tuple[str, Callable[[], list[object]]]]:
    for each in entry_points(group=ENTRY_POINT_GROUP):
        yield f"the entry point {each.name} = {each.value}", partial(_offered, each)
    for file in _files(expanded(folder).absolute()) if folder else ():
        yield str(file), partial(_defined, file)


def _files(folder: Path) -> list[Path]:
    try:
        files = [folder] if folder.is_file() else sorted(folder.iterdir())
    except OSError as error:
        detail = f"Cannot read the folder of matches {folder}: {error.strerror}."
        raise Invalid("bad_setting", detail) from None
    return [each for each in files if each.suffix == ".py" and not each.name.startswith(("_", "."))]


def _offered(entry: EntryPoint) -> list[object]:
    return [entry.load()]


def _defined(file: Path) -> list[object]:
    """Under a name that no package has, so that a file called `random.py` hides nothing."""
    module = ModuleType(f"dealer-match-{file.stem}")
    module.__file__, sys.modules[module.__name__] = str(file), module
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    if not hasattr(module, "MATCH"):
        raise Invalid("", "It defines no MATCH")
    return [module.MATCH, *getattr(module, "EARLIER", ())]


def _checked(load: Callable[[], list[object]]) -> list[Match]:
    return [_sound(each) for each in load()]


def _sound(match: object) -> Match:
    """All that pages about every match read, such as the list and the API's description."""
    if not isinstance(match, Match):
        raise BrokenContract(f"it offers a {type(match).__name__}, and not a Match")
    for name, kind in (_PARTS | {"policy": Policy}).items():
        if not isinstance(getattr(match, name), kind) or getattr(match, name) == "":
            raise BrokenContract(f"its '{name}' must be a {kind.__name__}")
    if not (match.players and all(isinstance(match.players[end], int) for end in (0, -1))):
        raise BrokenContract("its 'players' must be a range, such as range(3, 11)")
    for model in (match.policy.options, *match.policy.moves.values()):
        model.model_json_schema()
    guarded(match)
    match.naming.phase("round-1")
    return match
