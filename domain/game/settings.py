"""What can be set on a game beside its play: names, review, archiving and who is absent."""

from collections.abc import Collection, Mapping

from domain.game import events, guards, timing
from domain.game.game import Game
from domain.log.event import Stamp
from domain.model import Seat
from domain.names import check_roster, check_seated, corrections


def change_aliases(game: Game, aliases: dict[Seat, tuple[str, ...]], stamp: Stamp) -> None:
    guards.may_change(game.state)
    check_roster(game.state.setup.seats, aliases, game.state.setup.names)
    game.record(events.AliasesChanged, stamp, aliases=aliases)


def correct_names(game: Game, names: Mapping[Seat, str], stamp: Stamp) -> None:
    """No outcome turns on these or on the title, so a final game takes them too."""
    setup = game.state.setup
    if (names := corrections(names, setup.seats)) != setup.names:
        check_roster(setup.seats, setup.aliases, names)
        game.record(events.NamesCorrected, stamp, names=names)


def correct_title(game: Game, title: str, stamp: Stamp) -> None:
    if title != game.state.setup.title:
        game.record(events.TitleCorrected, stamp, title=title)


def set_review(game: Game, review: bool, stamp: Stamp) -> None:
    """An outcome that is held stays held until it is published."""
    guards.may_change(game.state)
    if review != game.state.setup.review:
        game.record(events.ReviewSet, stamp, review=review)


def set_archived(game: Game, cause: events.ArchiveCause | None, stamp: Stamp) -> None:
    """None brings the game back, with its clock as it was."""
    if cause != game.state.archived:
        game.record(events.ArchiveSet, stamp, cause=cause)
        if cause is None and game.state.paused_by_archiving:
            timing.resume(game, stamp)


def set_absent(game: Game, seats: Collection[Seat], stamp: Stamp) -> None:
    """A move that one of them has sent counts only if they are back before its phase closes."""
    check_seated(seats, game.state.setup.seats)
    if set(seats) != game.state.absent:
        absent = tuple(seat for seat in game.state.setup.seats if seat in seats)
        game.record(events.AbsenceChanged, stamp, absent=absent)
