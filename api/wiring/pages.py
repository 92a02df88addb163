"""Wires what only the pages need: sign-in links, sessions, move forms and saved matches."""

from urllib.parse import urlencode

from api.wiring.core import Core
from application.accounts.callers import Host, SeatHolder
from application.accounts.sign_ins import SignIns
from application.game.move_forms import MoveForms
from application.game.saved_matches import SavedMatches
from infrastructure.storage.lifetimes import SqlLifetimes
from infrastructure.storage.saved_matches import SqlSavedDefinitions
from infrastructure.ticker import Task


class Pages:
    def __init__(self, core: Core) -> None:
        self._core = core
        lifetimes = SqlLifetimes(core.database, core.notices)
        self.sign_ins = SignIns(core.database, core.access, lifetimes, core.clock)
        self.forms = MoveForms(core.rules)
        self.saved = SavedMatches(SqlSavedDefinitions(core.database))
        core.tasks.append(Task("sign-ins", self.sign_ins.end_those_run_out, every_seconds=600))

    def link_for(
        self, holder: Host | SeatHolder, next_path: str | None = None, *, base: str | None = None
    ) -> str:
        """A private link that signs a browser in. By default it leads to the holder's own page."""
        query = f"?{urlencode({'next': next_path}, safe='/')}" if next_path else ""
        base = base or self._core.settings.base_url
        return f"{base}/enter/{self.sign_ins.link_token(holder)}{query}"
