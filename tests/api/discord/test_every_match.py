"""In every kind of match, a sent move opens as it stands, and sent again it is the same move."""

from random import Random

import pytest

from application.scripts.random_play import random_move, seats_for
from infrastructure.shelf import shelf
from tests.support.discord import SETTINGS
from tests.support.discord_presses import Presser, components
from tests.support.example_matches import examples

PHASES = 3
MATCHES = ["highs-and-lows", "hand-signals", "human-pyramid", "ben-hur", "five-card-trick"]
MATCHES += ["black-and-white", "fruit-stand", "locked-out", "ultimate-tic-tac-toe", "picking-nine"]


def play(user, game, opening, move):
    """A lone mover's move closes the phase, so it cannot be opened again."""
    user.open_move()
    if user.box:
        reply = user.type(game.world.dealer.queries.in_words(game.id, opening.move, move))
    else:
        for menu in components(user.shown, 3):
            user.pick(menu["placeholder"], menu["options"][0]["label"].rpartition(": ")[2])
        reply = user.press("Send move")
    assert "Receipt" in reply


def send_again(user, game, opening, move):
    seat = next(iter(opening.choices))
    move = game.send(seat, move).json["move"]
    text = user.open_move()
    assert "Receipt" in (user.type(text) if user.box else user.press("Send move"))
    again = game.view(seat)["submission"]["move"]
    for each in (move, again):  # A signal's two targets have no order.
        each.get("targets", []).sort()
    assert again == move


@pytest.mark.slow
@pytest.mark.parametrize("name", MATCHES)
def test_a_move_opens_as_it_was_sent(new_world, name):
    world, dice, opened = new_world(rules=examples(), **SETTINGS), Random(1), 0
    if name in shelf():
        definition = world.ok("GET", f"/v1/shelf/{name}")["definition"]
        script = {"definition": definition, "players": [f"P{n}" for n in range(5)]}
    else:
        script = {"match": name, "players": seats_for(examples().latest(name))}
    game, user = world.create(script, seed="1"), Presser(world)
    match = examples().get(game.view()["match"], game.view()["rules_version"])
    for _ in range(PHASES):
        if not (opening := world.dealer.games.copy_of(game.id).state.open_phase):
            break
        for number, seat in enumerate(opening.choices):
            move = random_move(match, opening, seat, dice)
            if number:
                game.send(seat, move, opening.phase)
            else:
                user.link(game, seat)
                (play if len(opening.choices) == 1 else send_again)(user, game, opening, move)
                opened += 1
        if game.phase == opening.phase:
            offered = game.view()["decision"] if opening.waits_for_host else {}
            game.close({key: tied[-(key == "last")] for key, tied in offered.items()})
    assert opened
