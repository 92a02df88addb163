"""Every route as every role. A new route fails here until the table says whom it lets in."""

import re

import pytest

from tests.support.every_role import WEBHOOK, EveryRole
from tests.support.sample_games import FOUR, MOVE

# "Other" is another game's or season's. The administrator hosts neither this game nor this season.
NO_ONE = set()
ADMINISTRATOR = {"administrator"}
HOST = {"host"}
PLAYER = {"player"}
INSIDERS = HOST | PLAYER
PUBLIC = INSIDERS | {"nobody"}
ANY_HOST = {"host", "other host", "administrator"}
ANY_TOKEN = ANY_HOST | {"player", "other player"}
ANYONE = ANY_TOKEN | {"nobody"}

GAME, SEASON = "/v1/games/<game_id>", "/v1/seasons/<season_id>"
PHASE = f"{GAME}/phases/<phase>"
ADA, ZED = {"player": "Ada"}, {"name": "Zed"}
RULING = {"type": "amend_move", "phase": "round-1", "move": None, "reason": "A slip"} | ADA
ORDER = {"garnets": 1, "reason": "A bet"} | ADA
RESULT = {"winners": ["Ada"], "elimination_candidates": ["Bo"]}

# Whom a route lets in, then any body that it needs to get as far as asking.
TABLE = {
    "GET /healthz": [ANYONE],
    "GET /readyz": [ANYONE],
    "GET /metrics": [ADMINISTRATOR],
    "GET /v1/shelf": [ANYONE],
    "GET /v1/shelf/<match>": [ANYONE],
    "GET /v1/matches": [ANYONE],
    "GET /v1/matches/<match>": [ANYONE],
    "GET /v1/me": [ANY_TOKEN],
    "POST /v1/me/token": [ANY_TOKEN],
    "GET /v1/hosts": [ADMINISTRATOR],
    "POST /v1/hosts": [ADMINISTRATOR, {"name": "New"}],
    "DELETE /v1/hosts": [ADMINISTRATOR],
    "GET /v1/hostings": [ADMINISTRATOR],
    "POST /v1/hostings": [ADMINISTRATOR, {"id": "any"}],
    "POST /v1/hosts/tokens": [ADMINISTRATOR, ZED],
    "POST /v1/discord/interactions": [NO_ONE],
    "GET /v1/waiting": [ANY_HOST],
    "GET /v1/games": [ANY_HOST],
    "POST /v1/games": [ANY_HOST, FOUR],
    f"GET {GAME}": [PUBLIC],
    f"GET {GAME}/stream": [PUBLIC],
    f"GET {GAME}/changes": [PUBLIC],
    f"GET {GAME}/rules": [PUBLIC],
    f"GET {GAME}/disputes": [INSIDERS],
    f"GET {GAME}/explanation": [INSIDERS],
    f"GET {GAME}/proof": [INSIDERS],
    f"GET {GAME}/events": [HOST],
    f"GET {GAME}/report": [HOST],
    f"GET {GAME}/rulings": [HOST],
    f"POST {GAME}/rulings": [HOST, RULING],
    f"POST {GAME}/rulings/preview": [HOST, RULING],
    f"POST {GAME}/final": [HOST, {"reveal": True}],
    f"POST {GAME}/pause": [HOST],
    f"POST {GAME}/resume": [HOST],
    f"PUT {GAME}/pace": [HOST],
    f"PUT {GAME}/title": [HOST, {"title": "Another"}],
    f"PUT {GAME}/review": [HOST, {"review": True}],
    f"PUT {PHASE}/decision": [HOST],
    f"GET {PHASE}": [PUBLIC],
    f"GET {PHASE}/picture": [PUBLIC],
    f"GET {PHASE}/pictures": [PUBLIC],
    f"POST {PHASE}/pictures": [HOST],
    f"GET {PHASE}/pictures/<picture>": [PUBLIC],
    f"DELETE {PHASE}/pictures/<picture>": [HOST],
    f"GET {PHASE}/audit": [INSIDERS],
    f"GET {PHASE}/template": [INSIDERS],
    f"POST {PHASE}/check": [INSIDERS, {"move": MOVE} | ADA],
    f"PUT {PHASE}/submission": [INSIDERS, {"move": MOVE} | ADA],
    f"POST {PHASE}/actions": [INSIDERS, {"action": "Peek"} | ADA],
    f"POST {PHASE}/actions/check": [INSIDERS, {"action": "Peek"} | ADA],
    f"PUT {PHASE}/actions/<action>/reply": [HOST, {"text": "No"}],
    f"PUT {PHASE}/lock": [PLAYER],
    f"POST {PHASE}/disputes": [INSIDERS, {"text": "Why?"} | ADA],
    f"POST {PHASE}/close": [HOST],
    f"POST {PHASE}/publish": [HOST],
    f"POST {PHASE}/deadline": [HOST, {"extend_seconds": 5}],
    f"POST {PHASE}/sheet": [HOST],
    f"POST {PHASE}/sheet/preview": [HOST],
    f"GET {GAME}/definition": [HOST],
    f"GET {GAME}/workbook.xlsx": [HOST],
    "POST /v1/workbooks/starter": [ANY_HOST],
    "POST /v1/workbooks/trial": [ANY_HOST],
    f"GET {PHASE}/round-sheet.csv": [HOST],
    f"GET {PHASE}/round-sheet.xlsx": [HOST],
    f"POST {PHASE}/scores": [HOST],
    f"POST {PHASE}/scores/preview": [HOST],
    "GET /v1/seasons": [ANY_HOST],
    "POST /v1/seasons": [ANY_HOST, {"name": "Autumn", "players": FOUR["players"]}],
    f"GET {SEASON}": [PUBLIC],
    f"GET {SEASON}/stream": [PUBLIC],
    f"GET {SEASON}/history": [PUBLIC],
    f"GET {SEASON}/statement": [INSIDERS],
    f"POST {SEASON}/transfers": [INSIDERS, {"to": "Bo", "garnets": 1} | ADA],
    f"POST {SEASON}/opponent": [INSIDERS, {"opponent": "Bo"} | ADA],
    f"POST {SEASON}/results/<number>/disputes": [INSIDERS, {"text": "I won"} | ADA],
    f"POST {SEASON}/token-gifts": [INSIDERS, {"to": "Bo"} | ADA],
    f"PUT {SEASON}/vote/ballot": [INSIDERS, {"candidate": "Bo"} | ADA],
    f"PUT {SEASON}/support": [INSIDERS, {"finalist": "Bo"} | ADA],
    f"PUT {SEASON}/vote": [HOST, {"called": True}],
    f"POST {SEASON}/vote/close": [HOST, {"candidate": "Bo"}],
    f"PUT {SEASON}/death-matches": [HOST, {"count": 2}],
    f"PUT {SEASON}/terms": [HOST, {"public_garnets": True}],
    f"POST {SEASON}/quit": [INSIDERS, ADA],
    f"GET {SEASON}/ledger": [HOST],
    f"POST {SEASON}/grants": [HOST, ORDER],
    f"POST {SEASON}/fines": [HOST, ORDER],
    f"PUT {SEASON}/name": [HOST, {"name": "Another"}],
    f"PUT {SEASON}/trading": [HOST, {"frozen": True}],
    f"POST {SEASON}/eliminations": [HOST, ADA],
    f"POST {SEASON}/substitutions": [HOST, ADA | ZED],
    f"POST {SEASON}/results": [HOST, RESULT | {"title": "Elsewhere"}],
    f"PUT {SEASON}/results/<number>": [HOST, RESULT | {"reason": "A slip"}],
    f"POST {SEASON}/results/preview": [HOST, RESULT | {"title": "Elsewhere"}],
    f"POST {SEASON}/results/<number>/strike": [HOST, {"reason": "A slip"}],
    f"POST {SEASON}/results/<number>/strike/preview": [HOST, {}],
    f"POST {SEASON}/results/<number>/preview": [HOST, RESULT],
}
for _kind in ("csv", "xlsx", "md"):
    TABLE |= {f"GET {GAME}/{name}.{_kind}": [PUBLIC] for name in ("scoreboard", "results")}
for _scope in (GAME, SEASON):
    TABLE |= {
        f"GET {_scope}/announcements": [PUBLIC],
        f"POST {_scope}/announcements": [HOST, {"text": "Hello"}],
        f"GET {_scope}/questions": [INSIDERS],
        f"POST {_scope}/questions": [INSIDERS, {"text": "Why?"} | ADA],
        f"POST {_scope}/questions/<question_id>/answers": [HOST, {"text": "Because"}],
        f"GET {_scope}/export": [HOST],
        f"PUT {_scope}/aliases": [HOST, {"aliases": {}}],
        f"PUT {_scope}/names": [HOST, {"names": {"Ada": "Ava"}}],
        f"PUT {_scope}/archived": [HOST, {"archived": True}],
        f"POST {_scope}/tokens": [HOST, ADA],
        f"GET {_scope}/hosts": [HOST],
        f"POST {_scope}/hosts": [HOST, ZED],
        f"DELETE {_scope}/hosts": [HOST],
        f"POST {_scope}/discord/codes": [INSIDERS, ADA],
        f"GET {_scope}/discord/channels": [HOST],
        f"POST {_scope}/discord/channels": [HOST],
        f"DELETE {_scope}/discord/channels": [HOST],
        f"GET {_scope}/webhooks": [HOST],
        f"POST {_scope}/webhooks": [HOST, WEBHOOK],
        f"GET {_scope}/webhooks/failures": [HOST],
        f"DELETE {_scope}/webhooks/<webhook_id>": [HOST],
        f"POST {_scope}/webhooks/<webhook_id>/retry": [HOST],
        f"POST {_scope}/webhooks/<webhook_id>/skip": [HOST],
    }

# A page's address names its role. These are the pages whose address does not.
PAGES = {
    "/games/new": ANY_HOST,
    "/games/from-script": ANY_HOST,
    "/own-matches/delete": ANY_HOST,
    "/own-matches/file": ANY_HOST,
    "/own-matches/rules": ANY_HOST,
    "/own-matches/workbook.xlsx": ANY_HOST,
    "/seasons/new": ANY_HOST,
    "/hosts": ADMINISTRATOR,
    "/archived": ANY_HOST,
    "/hosts/games": ADMINISTRATOR,
    "/hosts/remove": ADMINISTRATOR,
    "/hosts/links": ADMINISTRATOR,
    "/hosts/tokens": ADMINISTRATOR,
    "/hosts/checks": ADMINISTRATOR,
    "/hosts/backups": ADMINISTRATOR,
    "/hosts/backups/file": ADMINISTRATOR,
}
OPEN_PAGES = re.compile(
    r"/(|docs|openapi.*|static/.*|sign-in|sign-out|probe|enter/<token>|matches/<match_id>"
    r"|seats/<scope>|games/<game_id>|seasons/<season_id>)"
)


@pytest.fixture
def everyone(new_world):
    return EveryRole(new_world(webhook_hosts="127.0.0.1", discord_public_key="11" * 32))


def routes(app, *, api):
    for rule in app.url_map.iter_rules():
        if hasattr(app.view_functions[rule.endpoint], "who") == api:
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                yield method, rule


def filled(everyone, rule, **more):
    values = everyone.values(rule.rule) | more
    return rule.build({name: values[name] for name in rule.arguments})[1]


def let_in(everyone, roles, send):
    """Being let in may still end in a 404, 409 or 422, which only the route itself can give."""
    statuses = {}
    for role, token in roles.items():
        with everyone.undone():
            statuses[role] = send(token).status_code
    assert max(statuses.values()) < 500, statuses
    return {role for role, status in statuses.items() if status not in (401, 403)}


def test_every_route_lets_in_exactly_those_that_the_table_says(everyone):
    found = {f"{method} {rule.rule}": rule for method, rule in routes(everyone.world.app, api=True)}
    assert sorted(found) == sorted(TABLE)
    wrong = {}
    for name, (expected, *body) in TABLE.items():
        method, path = name.split()[0], filled(everyone, found[name])
        sent = {"json": body[0]} if body else {"query_string": ZED if method == "DELETE" else {}}

        def send(token, method=method, path=path, sent=sent):
            return everyone.world.request(method, path, token, **sent)

        if (admitted := let_in(everyone, everyone.tokens(path), send)) != expected:
            wrong[name] = admitted ^ expected
    assert wrong == {}


def signed_in(everyone, token):
    """A browser that has followed that token's link, and the mark that its forms carry."""
    browser = everyone.world.app.test_client()
    if token:
        browser.get(f"/enter/{token}")
    return browser, re.search(r'name="csrf" value="(\w+)"', browser.get("/sign-in").text)[1]


def test_every_page_lets_in_exactly_the_role_that_its_address_names(everyone):
    tokens = {*everyone.in_game.values(), *everyone.in_season.values()}
    browsers, wrong, tried = {token: signed_in(everyone, token) for token in tokens}, {}, 0
    for method, rule in routes(everyone.world.app, api=False):
        if named := re.search(r"<any\((.+)\):role>", rule.rule):
            kinds = {"watch": ANYONE | {"wrong token"}, "play": PLAYER, "host": HOST}
            cases = {
                filled(everyone, rule, role=role): kinds[role] for role in named[1].split(", ")
            }
        else:
            cases = {} if OPEN_PAGES.fullmatch(rule.rule) else {rule.rule: PAGES[rule.rule]}
        for path, expected in cases.items():

            def send(token, method=method, path=path):
                browser, mark = browsers[token]
                form = {"csrf": mark, "name": "Zed", "phase": "round-2"} | ADA
                return browser.open(path, method=method, data=form if method == "POST" else None)

            tried += 1
            if (admitted := let_in(everyone, everyone.tokens(path), send)) != expected:
                wrong[method, path] = admitted ^ expected
    assert wrong == {}
    assert tried > len(PAGES)
