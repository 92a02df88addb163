"""The replay: any phase of any revision, through any eye that the viewer may use."""

from flask import request

from api.http.context import dealer
from api.web.chart import chart
from api.web.rendering import render
from api.web.room import ANY_ROLE, WATCH, number_asked, room
from api.web.ruling_kinds import KINDS
from api.web.site import site
from api.web.standings import places
from application.reading import Lens
from domain.errors import NotFound
from projections.replay import replay


@site.get(f"{ANY_ROLE}/replay")
def replay_page() -> str:
    here, reading = room(), dealer().reading
    lens = Lens(number_asked("revision"), request.args.get("as") or None)
    sight = reading.sight(here.visitor, lens)
    ids = [each.id for each in sight.phases]
    if not ids:
        raise NotFound("unknown_phase", "No phase was played, so there is nothing to replay.")
    played = [each.id for each in sight.phases if each.played]
    asked = request.args.get("phase")
    phase = asked if asked is not None and asked in ids else (played or ids)[-1]
    seen, number, index = sight.phase(phase), sight.revision.number, ids.index(phase)
    changes = reading.changes(here.visitor, None, number, lens.eye).phases if number > 1 else []
    is_latest = number == here.view.revision

    def url(to: str) -> str:
        return here.url("replay", phase=to, revision=lens.revision, **{"as": lens.eye})

    return render(
        "replay.html",
        room=here,
        lens=lens,
        sight=sight,
        seen=seen,
        absent=asked if asked not in (None, phase) else None,
        replay=replay(sight, phase),
        audit=reading.audit(here.visitor, phase, lens) if here.role != WATCH else None,
        places=sorted(
            places(sight.setup.seats, seen.after), key=lambda p: here.seat_number(p.seat)
        ),
        board=here.picture(phase, sight),
        chart=chart(sight, phase),
        corrected={change.phase: change for change in changes},
        url=url,
        earlier=ids[index - 1] if index else None,
        later=next(iter(ids[index + 1 :]), None),
        is_latest=is_latest,
        may_rule=sight.viewer.is_host and is_latest and here.view.status != "final",
        kinds=KINDS,
    )
