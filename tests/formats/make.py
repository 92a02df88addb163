"""Writes the samples of a new format version: python -m tests.formats.make FOLDER"""

import json
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.log.event import TOPICS
from domain.rules.match import Catalogue
from tests.formats.surface import public_names
from tests.support.discord import SETTINGS
from tests.support.discord_servers import BOT_SETTINGS, MANAGE_SERVER
from tests.support.live_matches import LIVE_RULES
from tests.support.pictures import attach, take_back
from tests.support.sample_games import FOUR, MOVE, play_at_random
from tests.support.scripts import RULES
from tests.support.seasons import FIVE, SeasonClient
from tests.support.world import ADMIN, GameClient, World


def failing_rules():
    match = RULES.latest("highs-and-lows")

    class Failing(type(match.policy)):
        def on_closed(self, table, closing, scribe):
            raise ValueError

    return Catalogue([replace(match, policy=Failing())])


def eventful_match(world, season, tokens):
    created = world.ok("POST", "/v1/games", ADMIN, json=FOUR | {"season": season, "review": True})
    game = GameClient(world, created["id"], tokens)
    game.ok("PUT", "/pace", json={"close_when_locked": True})
    game.ok(
        "PUT",
        "/phases/round-1/submission",
        "Ada",
        json={"text": "stab Bo, heal Cy, mourn Di, dodge"},
    )
    game.send("Bo", {})
    attach(game, "Ada", "Bo")
    take_back(game, attach(game))
    game.ok("PUT", "/phases/round-1/lock", "Ada", json={})
    game.ok("POST", "/phases/round-1/deadline", json={"extend_seconds": 60})
    game.ok("POST", "/pause")
    game.ok("POST", "/phases/round-1/deadline", json={"deadline": "2030-01-03T12:00:00Z"})
    game.ok("POST", "/resume")
    path = f"/v1/seasons/{season}"
    world.ok("PUT", f"{path}/aliases", ADMIN, json={"aliases": {"Ada": ["Countess"]}})
    world.ok("PUT", f"{path}/names", ADMIN, json={"names": {"Cy": "Cyd"}})
    world.ok("PUT", f"{path}/name", ADMIN, json={"name": "Season One"})
    game.ok("PUT", "/title", json={"title": "The Opener"})
    for on in (True, False):
        world.ok("PUT", f"{path}/archived", ADMIN, json={"archived": on})
    for on in (False, True):
        game.ok("PUT", "/review", json={"review": on})
    world.ok("POST", f"{path}/transfers", tokens["Bo"], json={"to": "Ada", "garnets": 1})
    world.restart(rules=failing_rules())
    game.close()
    world.restart(rules=RULES)
    game.close()
    game.rule(type="amend_move", phase="round-1", player="Bo", text="stab Ada, heal Cy, mourn Di")
    game.ok("POST", "/phases/round-1/publish")
    game.send("Ada", {"stab": "Cy", "heal": "Di", "mourn": "Bo", "special": {"type": "dodge"}})
    game.ok("POST", "/phases/round-1/disputes", "Cy", json={"text": "Why?"})
    game.rule(type="let_stand", answers=["3-1"], notice="It stands.", reply="Sorry.")
    game.ok("POST", "/announcements", json={"text": "A hint", "to": ["Bo"]})
    game.rule(type="adjust", player="Cy", points=0.5, garnets=1)
    game.rule(type="change_rules", options={"reveal_haunts": True})
    game.rule(type="void_phase", phase="round-1")
    game.rule(type="revoke", ruling=5)
    game.rule(type="override_result", result={"winners": ["Ada"], "elimination_candidates": ["Di"]})
    return game


def scored_by_hand(season):
    game = season.start("own", definition={"title": "Our Own"})
    game.play([{"phase": "round-1", "moves": {"Ada": {"Move": "North"}}}])
    game.ok("POST", "/phases/round-1/scores", data="Player,Points\nAda,1\n")
    game.rule(type="rescore", phase="round-1", sheet="Player,Points\nAda,2\n")
    game.rule(type="change_rules", definition={"title": "Our Own", "rounds": 3})


def false_starts(season):
    """What a host undoes, restores and strikes, with a waiver that must wait for a result."""
    first = {"winners": ["Ada"], "elimination_candidates": ["Ed"], "garnets": {"Ada": 2}}
    terms = {"reliance": "undo", "shortfall": "waiver"}

    def correct(**result):
        season.ok("PUT", "/results/1", json=first | result | {"reason": "A slip", "season": terms})

    season.do("/transfers", "Ada", to="Bo", garnets=3)
    season.enter(**first)
    season.do("/opponent", "Ed", opponent="Cy")
    correct(elimination_candidates=["Di"])
    correct()
    signals = season.start("hand-signals")
    silent = {seat: {"left": "fist", "right": "silence"} for seat in season.players[1:]}
    signals.play([{"phase": "round-1", "moves": silent}])
    signals.rule(type="adjust", player="Ada", garnets=-2)
    correct(garnets={})
    season.do("/quit", player="Flo")
    season.do("/results/2/strike", reason="A false start", season=terms)
    scored_by_hand(season)
    season.do("/results/3/strike", reason="A false start", season=terms)
    race = season.start("ben-hur", phases=[{"phase": "selection"}, {"phase": "prediction"}])
    race.ok("PUT", "/phases/round-1/decision", json={"host": {"stop": True}})
    for number in (4, 1):
        season.do(f"/results/{number}/strike", reason="A false start", season=terms)
    season.do("/transfers", "Bo", to="Ada", garnets=3)


def chosen_ending(season):
    season.ok("PUT", "/terms", json={"public_garnets": True})
    season.ok("PUT", "/terms", json={"public_garnets": False})
    told = {"points": {"Ada": 2.5}, "notes": {"Bo": "Close"}}
    number = season.enter(winners=["Ada"], tokens_of_life=["Ada", "Ada"], **told)["number"]
    season.do("/token-gifts", "Ada", to="Bo")
    season.ok("PUT", "/vote", json={"called": True})
    season.ok("PUT", "/vote/ballot", "Ada", json={"candidate": "Ed"})
    season.ok("PUT", "/death-matches", json={"count": 2})
    season.duel("Cy", "Ed")
    season.ok("PUT", "/support", json={"player": "Ed", "item": "A peek"})
    season.enter(
        stage="death_match", players=["Cy", "Di"], winners=["Di"], best_of=3, guests=["Ed"]
    )
    season.do(f"/results/{number}/strike", reason="A false start")


def live_matches(world, season):
    """The server has their rules only meanwhile, so that its description is the product's."""
    world.restart(rules=LIVE_RULES)
    bazaar = season.start("bazaar")
    bazaar.act("Ada", "ask Who is the spy?")
    bazaar.ok("PUT", "/phases/round-1/actions/1-1/reply", json={"text": "Not you"})
    bazaar.rule(type="amend_action", phase="round-1", action="1-1", text="Who trades?")
    strike_latest(season)
    season.start("duel", players=season.players[:2], stage="main_match")
    world.clock.advance(3600)
    world.dealer.downtime.start_watching()
    strike_latest(season)
    world.restart(rules=RULES)


def strike_latest(season):
    number = sum(each["topic"] == "season.match_begun" for each in season.log())
    season.do(f"/results/{number}/strike", reason="A trial", season={"reliance": "undo"})


def eventful_season(world):
    season = SeasonClient(world, [*FIVE, "Flo"], garnets=3, name="One")
    path, post = season.path, season.do
    false_starts(season)
    chosen_ending(season)
    live_matches(world, season)
    game = eventful_match(world, season.id, {seat: season.tokens[seat] for seat in FOUR["players"]})
    post("/opponent", player="Di", opponent="Cy")
    post("/results", title="A duel", stage="death_match", winners=["Di"])
    result = {"winners": ["Ada"], "elimination_candidates": ["Bo"]}
    terms = {"reliance": "undo", "shortfall": "waiver"}
    game.rule(type="override_result", result=result, season=terms)
    post("/results", title="Elsewhere", winners=["Cy"], garnets={"Cy": 2})
    game.rule(type="revoke", ruling=8, season=terms)
    game.rule(type="revoke", ruling=7, season=terms)
    game.rule(type="override_result", result=result, season=terms)
    game.ok("POST", "/final", json={"reveal": True})
    asked = post("/questions", "Cy", text="May I?")["id"]
    post(f"/questions/{asked}/answers", text="Yes", publish=True, clarification=True)
    post("/webhooks", url="https://hooks.example/secret", format="json", audience="public")
    world.ok("PUT", f"{path}/trading", ADMIN, json={"frozen": True})
    post("/substitutions", player="Bo", name="Fay")
    post("/quit", player="Di")
    return path, game


def main(folder):
    def write(name, document, indent=None):
        (folder / name).write_text(json.dumps(document, indent=indent) + "\n")

    folder.mkdir()
    with TemporaryDirectory() as scratch:
        world = World(f"sqlite:///{scratch}/sample.db", **SETTINGS, **BOT_SETTINGS)
        season, game = eventful_season(world)
        code = world.ok("POST", f"{season}/discord/channels", ADMIN)["code"]
        world.dealer.channels.setups.confirm(code, "1", "2", MANAGE_SERVER)
        running = world.create(FOUR, phases=[{"phase": "round-1", "moves": {"Ada": MOVE}}])
        asked = [(season, ADMIN), (season, game.tokens["Ada"]), (f"{season}/ledger", ADMIN)]
        asked += [(game.path + path, ADMIN) for path in ("", "/report", "/report?revision=1")]
        asked += [
            (f"{game.path}/phases/round-1/audit", ADMIN),
            (running.path, running.tokens["Ada"]),
        ]
        answers = [{"path": p, "token": t, "answer": world.ok("GET", p, t)} for p, t in asked]
        write("answers.json", answers)
        write("season.export.json", world.ok("GET", f"{season}/export", ADMIN))
        write("game.proof.json", game.get("/proof", "Ada"))
        write("openapi.json", world.ok("GET", "/openapi.json"))
        write("python.json", public_names(), indent=1)
        with closing(sqlite3.connect(f"{scratch}/sample.db")) as connection:
            (folder / "database.sql").write_text("\n".join(connection.iterdump()) + "\n")
            stored = {topic for (topic,) in connection.execute("SELECT topic FROM events")}
        assert stored == set(TOPICS), set(TOPICS) - stored
        for match in RULES.newest():
            players = [*FOUR["players"], "Ed"][: match.players[0]]
            played = world.create({"match": match.id, "players": players, "garnets": {"Ada": 5}})
            play_at_random(played, seed=1)
            write(f"{match.id}.export.json", played.get("/export"))
        world.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
