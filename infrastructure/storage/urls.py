"""Reads a database's URL as people write it: with `~`, or with libpq's list of hosts."""

import re
from pathlib import Path
from urllib.parse import unquote

import sqlalchemy as sa

from domain.errors import Invalid
from infrastructure.files import expanded

_HOSTS = re.compile(r"(?P<scheme>postgres[\w+]*://)(?P<user>[^/]*@)?(?P<hosts>[^/?]*)(?P<rest>.*)")
_FILE_PARAMETERS = ("passfile", "sslcert", "sslkey", "sslrootcert", "sslcrl", "sslcrldir")


def database_url(given: str | sa.URL) -> sa.URL:
    """Its backend is `sqlite` or `postgresql`. No refusal quotes it, as it may hold a password."""
    try:
        url = _parsed(given) if isinstance(given, str) else given
    except (sa.exc.ArgumentError, ValueError):
        detail = "The database must be a URL, such as sqlite:///dealer.db."
        raise Invalid("bad_database", detail) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return _for_libpq(url)
    if url.get_backend_name() == "sqlite" and url.host:
        raise Invalid("bad_database", "Three slashes go before a file, as in sqlite:///dealer.db.")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise Invalid("bad_database", "The database must be a SQLite file or PostgreSQL.")
    return url.set(drivername="sqlite", database=str(expanded(Path(str(url.database)))))


def _parsed(text: str) -> sa.URL:
    """SQLAlchemy takes a list of hosts, or a socket's folder, only among the parameters."""
    found = _HOSTS.fullmatch(text)
    if not (found and re.search("[,%]", found["hosts"])):
        return sa.make_url(text)
    url = sa.make_url(found["scheme"] + (found["user"] or "") + found["rest"])
    places = [sa.make_url(found["scheme"] + each) for each in found["hosts"].split(",")]
    listed = {
        "host": ",".join(unquote(each.host or "") for each in places),
        "port": ",".join(str(each.port or "") for each in places),
    }
    return url.set(query=listed | dict(url.query))


def _for_libpq(url: sa.URL) -> sa.URL:
    query = dict(url.query)
    hosts, port = query.get("host"), query.get("port")
    if isinstance(hosts, str) and isinstance(port, str) and "," not in port:
        query["port"] = ",".join(port for _ in hosts.split(","))  # One port is for every host.
    for name in _FILE_PARAMETERS:
        if isinstance(path := query.get(name), str) and path.startswith("~"):
            query[name] = str(expanded(Path(path)))
    return url.set(drivername="postgresql+psycopg", query=query)
