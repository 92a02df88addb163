"""A browser's cookies: a host's session, a session for each seat, and the mark on its forms."""

import hashlib
import hmac
import secrets
from urllib.parse import quote, unquote

from flask import Response, g, request

from api.http.context import dealer
from application.accounts.callers import Host, SeatHolder
from application.accounts.sign_ins import SESSION_LIFETIME

_HOST, _SEAT, _FORMS, _SAID = "dealer-host", "dealer-seat-", "dealer-forms", "dealer-said"


def host() -> Host | None:
    holder = _holder(_HOST)
    return holder if isinstance(holder, Host) else None


def seat(*scopes: str | None) -> SeatHolder | None:
    holders = (_holder(_SEAT + scope) for scope in scopes if scope)
    return next((holder for holder in holders if isinstance(holder, SeatHolder)), None)


def session_of(holder: Host | SeatHolder) -> str | None:
    return _jar().get(_name_for(holder))


def seats() -> list[SeatHolder]:
    scopes = (name.removeprefix(_SEAT) for name in request.cookies if name.startswith(_SEAT))
    return [holder for scope in scopes if (holder := seat(scope))]


def holders() -> frozenset[str]:
    """All who are signed in, each as a text that stands for them."""
    return frozenset(repr(holder) for name in _session_names() if (holder := _holder(name)))


def has_session() -> bool:
    return bool(_session_names())


def sign_in(token: str) -> Host | SeatHolder | None:
    sign_ins = dealer().pages.sign_ins
    if (holder := sign_ins.holder(token)) is None:
        return None
    name = _name_for(holder)
    if _holder(name) != holder:
        _set(name, sign_ins.begin(token))
    return holder


def sign_out() -> None:
    for name in _session_names():
        dealer().pages.sign_ins.end(request.cookies[name])
        _set(name, None)


def form_mark() -> str:
    """Another site can neither read the cookie nor, therefore, put this in a form."""
    secret = request.cookies.get(_FORMS) or g.get("cookies", {}).get(_FORMS)
    if not secret:
        _set(_FORMS, secret := secrets.token_hex(32))
    return hashlib.sha256(secret.encode()).hexdigest()


def form_secret() -> str:
    """What the outcomes of this browser's forms are sealed with. Empty if it has seen no form."""
    return f"forms/{request.cookies[_FORMS]}" if _FORMS in request.cookies else ""


def is_own_form(mark: str) -> bool:
    return _FORMS in request.cookies and hmac.compare_digest(mark.encode(), form_mark().encode())


def say_next(words: str) -> None:
    """For the page that a redirect leads to."""
    _set(_SAID, quote(words if len(words) <= 300 else f"{words[:299]}…"))


def said() -> str:
    """A script's request, such as the old page refreshing itself, leaves it for the new page."""
    if _SAID in request.cookies and request.headers.get("Accept") != "*/*":
        _set(_SAID, None)
    return unquote(request.cookies.get(_SAID, ""))


def write(response: Response) -> None:
    secure = request.is_secure or dealer().settings.base_url.startswith("https:")
    for name, value in g.pop("cookies", {}).items():
        # Lax, as a link that is opened from a chat must arrive with its session.
        response.set_cookie(
            name,
            value or "",
            max_age=0 if value is None else 60 if name == _SAID else SESSION_LIFETIME,
            expires=0 if value is None else dealer().clock.now() + SESSION_LIFETIME,
            secure=secure,
            httponly=True,
            samesite="Lax",
        )


def _name_for(holder: Host | SeatHolder) -> str:
    return _HOST if isinstance(holder, Host) else _SEAT + holder.scope


def _session_names() -> list[str]:
    return [name for name in _jar() if name == _HOST or name.startswith(_SEAT)]


def _holder(name: str) -> Host | SeatHolder | None:
    token = _jar().get(name)
    return dealer().pages.sign_ins.holder(token) if token else None


def _jar() -> dict[str, str | None]:
    """As the browser will have it after this answer."""
    return {**request.cookies, **g.get("cookies", {})}


def _set(name: str, value: str | None) -> None:
    g.setdefault("cookies", {})[name] = value
