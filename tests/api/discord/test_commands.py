import re
from collections import Counter

import pytest

from tests.support.discord import ANSWER_INTERACTION, TYPED, DiscordUser, assert_valid
from tests.support.sample_games import MOVE
from tests.support.scripts import EXAMPLES, example

REFUSED = "That did not go through"


def test_submit_echoes_the_reading_and_the_receipt(game, ada):
    reply = ada.command("submit", move="Stab bo, heal Cy, mourn Di")
    submission = game.view("Ada")["submission"]
    assert submission["move"].items() >= MOVE.items()
    assert "stab Bo, heal Cy, mourn Di" in reply
    assert submission["receipt"] in reply


@pytest.mark.parametrize(
    "move", ["stab @everyone", "", "x" * 4001, "stab " + "`" * 3000, "stab \0"]
)
def test_a_move_that_cannot_be_read_is_refused_in_private_and_changes_nothing(game, ada, move):
    reply = ada.command("submit", move=move)
    assert REFUSED in reply
    assert "@everyone" not in reply
    assert game.view("Ada")["submission"] is None


def test_status_shows_the_deadline_the_move_and_the_players_own_score(game, ada):
    before = ada.command("status")
    assert all(each in before for each in ("Round 1", "<t:1893585600:F>", "not sent", "```"))
    game.send("Ada", MOVE)
    assert "> stab Bo, heal Cy, mourn Di" in ada.command("status")
    game.close()
    after = ada.command("status")
    assert f"Ada: total **{game.view('Ada')['totals']['Ada']}**" in after
    assert "Bo: total" not in after


@pytest.mark.parametrize(
    ("name", "blanks"),
    [
        ("highs-and-lows-1", ["Bo", "Cy", "Di", "none"]),
        ("hand-signals-1", ["handshake", "Bo, Pia", "profit"]),
    ],
)
def test_the_form_that_status_gives_can_be_filled_in_and_sent(world, name, blanks):
    game, user = world.create(example(name), phases=[]), DiscordUser(world)
    user.link(game, "Ada")
    [form] = user.command("status").split("```")[1].strip().splitlines()
    assert "Receipt" in user.command("submit", move=form.replace("___", "{}").format(*blanks))


def test_after_the_match_status_gives_the_result_and_submit_is_refused(world):
    script, user = example("highs-and-lows-1"), DiscordUser(world)
    game = world.create(script)
    user.link(game, "Ada")
    assert f"Won by {game.view()['result']['winners'][0]}" in user.command("status")
    assert "The match is over" in user.command("submit", move=TYPED)
    assert "is with the hosts" in user.command("dispute", text="Too late?")


@pytest.mark.parametrize("name", EXAMPLES[::2])
def test_the_rules_come_whole_a_page_at_a_time(world, name):
    game, user, pages = world.create(example(name), phases=[]), DiscordUser(world), []
    user.link(game, game.players[0])
    while REFUSED not in (page := user.command("rules", page=len(pages) + 1)):
        pages.append(page.rpartition("\n-# Page")[0])
    rules, shown = game.get("/rules"), "\n".join(pages)
    assert "|" not in shown
    assert Counter(re.findall(r"\w+", shown)) >= Counter(re.findall(r"\w+", rules))
    assert " ".join(shown.split()).startswith(" ".join(rules.partition("|")[0].split()))
    assert user.command("rules").startswith(pages[0])


def test_a_dispute_is_of_the_last_results_unless_a_phase_is_named(game, ada):
    game.close()
    ada.command("dispute", text="I healed Cy")
    ada.command("dispute", text="And this", phase="round-2")
    assert "There is no phase" in ada.command("dispute", text="What?", phase="round-9")
    raised = [(d["player"], d["phase"], d["text"]) for d in game.get("/disputes")["open"]]
    assert raised == [("Ada", "round-1", "I healed Cy"), ("Ada", "round-2", "And this")]


def test_every_kind_of_reply_fits_discords_schema(ada):
    for name in ("status", "rules", "submit", "dispute", "dance"):
        ada.command(name, move=TYPED, text="Why?")
    assert "no command /dance" in ada.replies[-1]["data"]["content"]
    for reply in [*ada.replies, ada.post(ada.signed({"type": 1})).json]:
        assert_valid(ANSWER_INTERACTION, reply)


def test_replies_name_phases_and_a_dispute_takes_the_name(world):
    game, user = (
        world.create({"match": "black-and-white", "players": ["Ada", "Bo"]}),
        DiscordUser(world),
    )
    user.link(game, "Ada")
    game.close()
    assert "Round 1, first turn" in user.command("status")
    assert "no move to make in Round 1, first turn" in user.command("submit", move="5")
    assert "dispute of Choice of leader" in user.command("dispute", text="Why?")
    user.command("dispute", text="And this", phase="round 1 first turn")
    assert [each["phase"] for each in game.get("/disputes")["open"]] == ["lead", "round-1-first"]
