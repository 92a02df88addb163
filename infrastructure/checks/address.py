"""Checks that the public address leads here, and what the proxy says of each visitor."""

import socket
import ssl
from datetime import datetime
from urllib.parse import urlsplit

import httpx

from infrastructure.checks.finding import Check, Finding
from infrastructure.checks.probe import FORGED, Arrival, Reply

ADDRESS = Check("address", "The public address")
PROXY = Check("proxy", "The proxy's headers")

NO_ADDRESS = ADDRESS.warning(
    "None is set, so players may be unable to open their links.",
    "Follow the guide Going online. If you have, give the address with --public-url.",
)
_CADDY_SAYS = "With Docker, `docker compose logs caddy` says why."


def check_address(url: str, reply: Reply, now: datetime) -> Finding:
    if reply.status in (502, 503, 504, 530):
        advice = "Start Dealer, and check that the proxy or tunnel points at Dealer's port."
        return ADDRESS.failed(f"{url} answers, but Dealer does not answer behind it.", advice)
    if 300 <= reply.status < 400:
        advice = "Give Dealer the address that a browser ends up at, beginning with https://."
        return ADDRESS.failed(f"{url} sends visitors on to another address.", advice)
    if reply.arrival is None:
        advice = (
            "Check the spelling, and point the name at this computer. After a move, the old "
            "server may answer for some hours. After an update, restart Dealer."
        )
        return ADDRESS.failed(f"Something answers at {url}, but it is not this Dealer.", advice)
    if reply.certificate is None:
        found = f"{url} reaches this Dealer without HTTPS, so others could read players' links."
        return ADDRESS.warning(found, "Follow the guide Going online, for an https:// address.")
    begins, ends = reply.certificate.begins, reply.certificate.ends
    found = f"{url} reaches this Dealer. Its certificate is valid until {ends.day} {ends:%B %Y}."
    if ends - now < (ends - begins) / 10:
        advice = f"It should have been renewed by now. Restart the proxy or tunnel. {_CADDY_SAYS}"
        return ADDRESS.warning(found, advice)
    return ADDRESS.ok(found)


def unreachable(url: str, error: Exception) -> Finding:
    cause: BaseException = error
    while not isinstance(cause, OSError) and (deeper := cause.__cause__ or cause.__context__):
        cause = deeper
    if isinstance(error, httpx.InvalidURL | httpx.UnsupportedProtocol | UnicodeError):
        advice = "Write it in full, such as https://games.example.org."
        return ADDRESS.failed(f"'{url}' is not a web address.", advice)
    if isinstance(cause, socket.gaierror):
        advice = (
            "Check the spelling. Where you bought the name, add an A record with this server's "
            "IP address, and allow it an hour. With a tunnel, start the tunnel."
        )
        return ADDRESS.failed(f"The name in {url} leads nowhere.", advice)
    if isinstance(cause, ssl.SSLError):
        why = getattr(cause, "verify_message", "none was offered")
        advice = (
            "Check this computer's date, that the name points here, and that ports 80 and 443 "
            f"are open. A new certificate takes a minute or two. {_CADDY_SAYS}"
        )
        return ADDRESS.failed(f"{url} has no certificate that a browser trusts: {why}.", advice)
    advice = (
        "Start Dealer and its proxy or tunnel, and open ports 80 and 443 in a server's firewall. "
        "Some networks cannot reach their own address, so try it on a phone with Wi-Fi off too."
    )
    return ADDRESS.failed(f"Nothing answers at {url}.", advice)


def check_proxy(url: str, arrival: Arrival) -> Finding:
    """By the running server's own setting, which need not be that of this process."""
    public = urlsplit(url)
    hops = len([each for each in arrival.forwarded_for if each != FORGED])
    set_it = f"Set DEALER_PROXIES or --proxies to {hops}, and restart Dealer."
    if public.scheme == "https" and not hops:
        found = "The proxy does not say who each visitor is, so Dealer cannot limit them fairly."
        return PROXY.failed(found, "Have the proxy add the visitor to the header X-Forwarded-For.")
    if arrival.client == FORGED:
        return PROXY.failed("A visitor can pose as any address, and escape rate limits.", set_it)
    if arrival.proxies != hops:
        found = f"The number of proxies in front is {hops}, but Dealer expects {arrival.proxies}."
        return PROXY.failed(f"{found} One visitor could use up everyone's allowance.", set_it)
    if arrival.scheme != public.scheme:
        found = "The proxy does not tell Dealer whether a visitor came by HTTPS."
        return PROXY.warning(found, "Have the proxy set the header X-Forwarded-Proto.")
    if urlsplit(f"//{arrival.host}").hostname != httpx.URL(url).raw_host.decode():
        found = f"The proxy tells Dealer that its name is {arrival.host}."
        return PROXY.warning(found, "Have the proxy pass on the header Host unchanged.")
    if not hops:
        return PROXY.ok("No proxy stands in front, and Dealer expects none.")
    return PROXY.ok("Dealer learns each visitor's address, and did not believe a forged one.")
