"""compose.yaml agrees with the Dockerfile, the Caddyfile and the settings."""

import re
import tomllib

import yaml

from api.server import SECONDS_FOR_HEAD, SECONDS_TO_FINISH
from infrastructure.settings import Settings
from tests.support.image import ROOT, context, instructions, variables

COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())
DEALER, CADDY = (COMPOSE["services"][name] for name in ("dealer", "caddy"))
CADDYFILE = (ROOT / "Caddyfile").read_text()
DOCKERFILE = dict(instructions())
EXAMPLE = dict(re.findall(r"(?m)^(\w+)=(.*)", (ROOT / ".env.example").read_text()))


def test_every_variable_is_a_setting_that_dealer_takes(monkeypatch):
    given = variables(DOCKERFILE["ENV"]) | EXAMPLE | DEALER["environment"]
    ours = {name for name in given if name.startswith("DEALER_")} - {"DEALER_DOMAIN"}
    known = {f"DEALER_{name.upper()}" for name in Settings.model_fields}
    assert {name for name in known if re.search("DISCORD_(APP|PUB|BOT)", name)} < ours <= known
    assert DEALER["env_file"] == ".env"
    for name in ours:
        monkeypatch.setenv(name, re.sub(r"\$\{(\w+).*\}", lambda v: EXAMPLE[v[1]], given[name]))
    settings = Settings()
    assert (settings.base_url, settings.proxies) == ("https://games.example.org", 1)
    assert (settings.host, settings.discord_public_key) == ("0.0.0.0", None)
    assert settings.database.startswith(f"sqlite:///{DOCKERFILE['VOLUME']}/")
    assert f"DEALER_UPSTREAM:dealer:{settings.port}}}" in CADDYFILE
    assert DOCKERFILE["EXPOSE"] == str(settings.port)
    for service in (DEALER, CADDY):
        assert service["ulimits"]["nofile"]["soft"] > 2 * settings.connections


def test_only_caddy_is_reachable_and_it_is_told_the_name():
    assert "ports" not in DEALER
    assert {"80:80", "443:443"} <= set(CADDY["ports"])
    assert "\n{$DEALER_DOMAIN} {" in CADDYFILE
    assert CADDY["environment"]["DEALER_DOMAIN"].startswith("${DEALER_DOMAIN")
    assert "./Caddyfile:/etc/caddy/Caddyfile:ro" in CADDY["volumes"]


def test_each_keeps_its_data_restarts_bounds_its_log_and_is_not_root():
    assert DOCKERFILE["VOLUME"] == "/data"
    for service, user in ((DEALER, DOCKERFILE["USER"]), (CADDY, CADDY["user"])):
        [volume] = [each[:-6] for each in service["volumes"] if each.endswith(":/data")]
        assert volume in COMPOSE["volumes"]
        assert service["restart"] == "unless-stopped"
        assert service["logging"]["options"].keys() == {"max-size", "max-file"}
        assert user.partition(":")[0] not in ("root", "0")


def test_docker_and_caddy_keep_to_dealers_times():
    assert int(DEALER["stop_grace_period"].removesuffix("s")) > SECONDS_TO_FINISH
    assert int(re.search(r"keepalive (\d+)s", CADDYFILE)[1]) < SECONDS_FOR_HEAD


def test_the_build_is_given_what_is_installed_and_nothing_private():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    files = [project["project"]["readme"], "pyproject.toml", "constraints.txt"]
    assert sorted(context()) == sorted(packages + files)
