"""The forms that set up a game's or a season's Discord channels."""

from api.http.context import dealer
from api.web.forms import deeds
from api.web.forms.actions import Done, action, done
from api.web.forms.tickets import Basis
from api.web.game.context import AS_HOST
from api.web.season.context import SEASON_HOST, page_context

_LAST_TIME = Basis(
    "Discord has been set up or disconnected since this page was opened.",
    lambda _: deeds.last_time("channels", page_context().id),
)


@action(f"{AS_HOST}/channels", f"{SEASON_HOST}/channels", rests_on=_LAST_TIME)
def set_up_channels() -> Done:
    here = page_context()
    started = dealer().channels.setups.start(here.caller, here.scope())
    deeds.note("channels", here.id)
    if started.code:
        return done(here.url("settings"), "Your code is ready.", setup_code=started.code)
    return done(here.url("settings"), "Dealer is going through the channels again.")


@action(f"{AS_HOST}/channels/stop", f"{SEASON_HOST}/channels/stop", rests_on=_LAST_TIME)
def disconnect_channels() -> Done:
    here = page_context()
    dealer().channels.setups.stop(here.scope())
    deeds.note("channels", here.id)
    return done(here.url("settings"), "Dealer no longer posts there. The channels are not deleted.")
