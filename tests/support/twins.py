"""The twin-game check: every route, found from the app's own map, as one viewer receives it."""

import itertools
import re

from tests.support.world import PUBLIC

SALTED = re.compile(r"\b(?:[0-9a-f]{32}){1,2}\b")
"""A salted hash, or the salt that a proof gives with an open field."""
QUERIES = ("", "?revision=1", "?from=1")


def masked(text):
    return SALTED.sub("<hash>", text)


def as_received(response):
    """A request's id is drawn at random on a real server, so it is left out."""
    headers = sorted(each for each in response.headers if each[0] != "X-Request-ID")
    return response.status_code, masked(str(headers)), masked(response.get_data().decode("latin-1"))


def every_get(game, who, **values):
    """The API's answer to each GET that could concern this game. `values` fill other path parts."""
    public = game.view(PUBLIC)
    fill = {"game_id": [game.id], "phase": public["phases"]} | values
    answers = {}
    for rule in game.world.app.url_map.iter_rules():
        if "GET" in rule.methods and rule.rule.startswith("/v1/") and "match" not in rule.arguments:
            if not rule.arguments <= fill.keys():
                continue
            names = sorted(rule.arguments)
            for chosen in itertools.product(*(fill[name] for name in names)):
                path = rule.build(dict(zip(names, chosen, strict=True)))[1]
                for query in QUERIES if public["revision"] > 1 else QUERIES[:1]:
                    response = game.world.request("GET", path + query, game.tokens[who])
                    answers[path + query] = as_received(response)
    return answers


def assert_twins(one, other, viewers, **values):
    assert one.id == other.id
    for who in viewers:
        seen, seen_in_twin = every_get(one, who, **values), every_get(other, who, **values)
        assert sum(status == 200 for status, _, _ in seen.values()) >= 3
        assert seen.keys() == seen_in_twin.keys()
        for path in seen:
            assert seen[path] == seen_in_twin[path], f"{path} differs for {who}"
