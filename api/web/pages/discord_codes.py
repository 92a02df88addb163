"""The code with which a player ties their Discord user to their seat."""

from api.http.context import dealer
from api.web.hall import SEASON_PLAYER, Hall, room_or_hall
from api.web.rendering import render
from api.web.room import AS_PLAYER
from api.web.site import site


@site.post(f"{AS_PLAYER}/discord")
@site.post(f"{SEASON_PLAYER}/discord")
def make_link_code() -> str:
    here, links = room_or_hall(), dealer().messages.links
    if isinstance(here, Hall):
        code = links.code_for_season(here.caller, here.id)
    else:
        code = links.code_for_game(here.visitor)
    return render("discord_code.html", code=code, back=here.url())
