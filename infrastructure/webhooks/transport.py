"""One HTTP request to a checked address, bounded in time and size.

It uses httpx's transport without its client, which is the part that would follow redirects,
take proxies from the environment and log the URL.
"""

import socket
import ssl
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import httpx

from infrastructure.webhooks.guard import AddressGuard

MOST_REPLY_BYTES = 16 * 1024
_CONNECT_SECONDS = 4


class Unreachable(Exception):
    """Its message is for the host, and holds nothing of the URL."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: httpx.Headers
    body: bytes
    """At most its beginning."""


class Transport:
    def __init__(
        self, guard: AddressGuard, seconds: float = 15, most_bytes: int = MOST_REPLY_BYTES
    ) -> None:
        self._most_bytes = most_bytes
        self._guard = guard
        self.seconds = seconds

    @cached_property
    def trust(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    def send(self, request: httpx.Request) -> Reply:
        with closing(_Watchdog(self.seconds)) as watchdog:
            fault = "Its name does not resolve."
            for address in self._guard.addresses(request.url):
                if watchdog.fired:
                    break
                try:
                    return self._exchange(request, address, watchdog)
                except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                    untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
                    fault = "Its certificate is not trusted." if untrusted else "No connection."
                except httpx.TransportError:
                    fault = "The connection broke off."
                    break
            raise Unreachable("It did not answer in time." if watchdog.fired else fault)

    def _exchange(self, request: httpx.Request, address: str, watchdog: "_Watchdog") -> Reply:
        pinned = httpx.Request(
            request.method,
            request.url.copy_with(host=address),
            headers=request.headers,  # With the Host of the name.
            content=request.read(),
            extensions={
                "sni_hostname": request.url.raw_host.decode("ascii"),
                "timeout": httpx.Timeout(self.seconds + 1, connect=_CONNECT_SECONDS).as_dict(),
                "trace": watchdog.trace,
            },
        )
        with httpx.HTTPTransport(verify=self.trust) as transport:
            response, body = transport.handle_request(pinned), b""
            # The status has said what became of the message, however the body ends.
            with closing(response), suppress(httpx.TransportError):
                for chunk in response.iter_raw():
                    body += chunk
                    if len(body) >= self._most_bytes:
                        break
            return Reply(response.status_code, response.headers, body[: self._most_bytes])


class _Watchdog:
    """Cuts the connection when time is up. httpx times each read, which a trickle outlasts."""

    def __init__(self, seconds: float) -> None:
        self.fired = False
        self._sockets: list[socket.socket] = []
        self._timer = threading.Timer(seconds, self._cut)
        self._timer.daemon = True
        self._timer.start()

    def trace(self, step: str, details: dict[str, Any]) -> None:
        if step == "connection.connect_tcp.complete":
            # A copy, since starting TLS takes the original over.
            self._sockets.append(details["return_value"].get_extra_info("socket").dup())
            if self.fired:
                self._cut()

    def close(self) -> None:
        self._timer.cancel()
        self._timer.join()
        for each in self._sockets:
            each.close()

    def _cut(self) -> None:
        self.fired = True
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
