"""The administrator's pages of checks and of backups, and the answer to the checks' probe."""

import hmac

from flask import Response, request
from werkzeug.wsgi import wrap_file

from api.http.context import dealer
from api.web import cookies
from api.web.forms import deeds
from api.web.forms.actions import Done, action, done
from api.web.forms.tickets import Basis, Values
from api.web.rendering import render
from api.web.site import site
from application.accounts.callers import require_administrator
from infrastructure.checks import probe
from infrastructure.storage.backup_folder import megabytes

_PIECE_BYTES = 1 << 18


def _last_taken(_: Values) -> str | None:
    require_administrator(cookies.host())
    return deeds.last_time("backup")


_TAKEN = Basis("A backup has been taken since this page was opened.", _last_taken)


@site.get("/hosts/checks")
def checks_page() -> Response:
    require_administrator(cookies.host())
    findings = dealer().doctor.recent()
    page = render("accounts/checks.html", findings=findings)
    return Response(page, headers={} if findings else {"Refresh": "1"})


@site.get(probe.PATH)
def answer_probe() -> Response:
    """Says how the request arrived, and only to one who has this database at hand."""
    asked = request.args.get("database", "")
    if not hmac.compare_digest(asked.encode(), probe.fingerprint(dealer().database).encode()):
        return Response(status=404)
    listed = request.headers.get("X-Forwarded-For", "").split(",")
    arrival = probe.Arrival(
        forwarded_for=[each.strip() for each in listed if each.strip()],
        client=request.remote_addr or "",
        scheme=request.scheme,
        host=request.host,
        proxies=dealer().settings.proxies,
    )
    return Response(arrival.model_dump_json(), mimetype="application/json")


@site.get("/hosts/backups")
def backups_page() -> str:
    require_administrator(cookies.host())
    return render(
        "accounts/backups.html",
        backups=dealer().backups.all(),
        kept=dealer().settings.backups_kept,
        is_daily=dealer().settings.daily_backups == "on",
        megabytes=megabytes,
    )


def _take_unless_stale() -> None:
    """Outside the lock, which a large backup would keep from every move."""
    if request.form.get("seen") == _TAKEN.digest({}):
        dealer().backups.take_now()


@action("/hosts/backups", rests_on=_TAKEN, prepare=_take_unless_stale)
def take_backup(_: None) -> Done:
    deeds.note("backup")
    return done("/hosts/backups", "The backup is taken. Download it to keep a copy elsewhere.")


@site.get("/hosts/backups/file")
def download_backup() -> Response:
    require_administrator(cookies.host())
    backup = dealer().backups.named(request.args.get("name", ""))
    return Response(
        wrap_file(request.environ, backup.path.open("rb"), _PIECE_BYTES),
        mimetype="application/octet-stream",
        direct_passthrough=True,
        headers={
            "Content-Length": str(backup.size),
            "Content-Disposition": f'attachment; filename="{backup.path.name}"',
        },
    )
