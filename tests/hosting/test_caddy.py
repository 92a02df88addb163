"""The Caddyfile as it is, run by a real Caddy on loopback."""

import json
import re
import shutil
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import httpx
import pytest

from tests.support.image import ROOT
from tests.support.needs import need
from tests.support.sample_games import FOUR, play_at_random
from tests.support.server import free_port, run_dealer, running
from tests.support.world import World

OPTIONS = "local_certs\ndefault_bind 127.0.0.1\nauto_https disable_redirects"


@contextmanager
def caddy(folder, domain, upstream):
    program = need(shutil.which("caddy"), "Caddy")
    log, authority = folder / "caddy.log", folder / "caddy/pki/authorities/local/root.crt"
    environment = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    environment |= {"DEALER_DOMAIN": domain, "DEALER_UPSTREAM": upstream, "CADDY_OPTIONS": OPTIONS}
    command = [program, "run", "--config", ROOT / "Caddyfile"]
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        for _ in range(600):
            assert process.poll() is None, log.read_text()
            with suppress(OSError, httpx.TransportError):
                trusted = ssl.create_default_context(cafile=authority)
                httpx.get(f"https://{domain}/healthz", verify=trusted, trust_env=False)
                break
            time.sleep(0.1)
        with httpx.Client(
            base_url=f"https://{domain}", verify=trusted, trust_env=False, timeout=30
        ) as client:
            yield SimpleNamespace(client=client, log=log, authority=str(authority))
    finally:
        process.kill()
        process.wait()


def play_with_streams(client):
    """After each phase, every viewer's one open stream must tell of the view that they now have."""

    def signed(token):
        return {"Authorization": f"Bearer {token}"} if token else {}

    def request(method, path, token, **more):
        return client.request(method, path, headers=signed(token), **more).raise_for_status()

    server = SimpleNamespace(request=request, ok=lambda *a, **more: request(*a, **more).json())
    game = World.create(server, FOUR)
    with ExitStack() as stack:
        streams = {}
        for who, token in game.tokens.items():
            opening = client.stream("GET", f"{game.path}/stream", headers=signed(token))
            streams[who] = stack.enter_context(opening).iter_lines()
        while game.phase:
            play_at_random(game, seed=game.phase, phases=1)
            for who, lines in streams.items():
                etag, beats = game.request("GET", who=who).headers["ETag"], 0
                while not (line := next(lines)).startswith("data:") or etag[1:-1] not in line:
                    beats += line == ":"
                    assert beats < 3
    return game.view()


@pytest.mark.slow
def test_a_game_is_played_and_checked_over_https_and_no_link_is_logged(tmp_path, new_database):
    domain, database = f"127.0.0.1:{free_port()}", new_database()
    ours = ("--database", database, "--public-url", f"https://{domain}")

    def doctor(*options, **variables):
        ended = run_dealer("doctor", "--json", *ours, *options, **variables)
        return ended.returncode, {c["check"]: c for c in json.loads(ended.stdout)["checks"]}

    with ExitStack() as stack, ExitStack() as serving:
        # With one thread, a page that waited for its own probe would wait in vain.
        given = {"DEALER_THREADS": "1", "DEALER_DAILY_BACKUPS": "on"}
        given["SSL_CERT_FILE"] = str(tmp_path / "caddy/pki/authorities/local/root.crt")
        dealer = serving.enter_context(running(tmp_path, "serve", *ours, "--proxies", "1", **given))
        front = stack.enter_context(caddy(tmp_path, domain, f"127.0.0.1:{dealer.port}"))
        client, trusting = front.client, {"SSL_CERT_FILE": front.authority}

        assert play_with_streams(client)["result"]["winners"]

        link = re.search(r"administrator: (\S+)", dealer.output.read_text())[1]
        assert "Secure" in client.get(link).headers["Set-Cookie"]
        while "Refresh" in (page := client.get("/hosts/checks")).headers:
            time.sleep(0.1)
        assert f"https://{domain} reaches this Dealer. Its certificate is valid" in page.text
        saved = client.get(re.search(r'href="(.*?\.backup)"', client.get("/hosts/backups").text)[1])
        assert saved.content == next(tmp_path.glob("*-backups/*.backup")).read_bytes()

        status, checks = doctor("--time-from", f"{dealer.url}/healthz", **trusting)
        assert (status, [each["status"] for each in checks.values()]) == (0, ["ok"] * 5), checks
        status, checks = doctor()
        assert (status, checks["proxy"]["status"]) == (1, "skipped")
        assert "no certificate that a browser trusts" in checks["address"]["found"]
        _, checks = doctor("--database", new_database(), **trusting)
        assert "it is not this Dealer" in checks["address"]["found"]

        serving.close()
        assert client.get(link, headers={"Referer": link}).status_code == 502
        logged = front.log.read_text()
        assert '"status":502' in logged
        assert link.rpartition("/")[2] not in logged
