"""Opening a move from a button, and sending it."""

import pytest

from api.discord import form_text
from api.discord.menus import Menus
from domain.errors import Invalid
from domain.rules import form as fields
from domain.rules.form import Form, options_of
from projections.messages.buttons import Target
from tests.support import faulty_match
from tests.support.discord import ANSWER_INTERACTION, SETTINGS, TYPED, assert_valid
from tests.support.discord_presses import Presser, check_limits, components, seated
from tests.support.own import asking
from tests.support.sample_games import FOUR, MOVE


def sent(game):
    return (game.view("Ada")["submission"] or {}).get("move")


def test_a_move_is_picked_corrected_sent_and_locked_in_across_a_restart(world):
    game = world.create(FOUR, close_when_locked=True)
    ada = seated(world, game, "Ada")
    assert "Nothing is sent" in ada.open_move()
    ada.pick("Stab", "Bo")
    ada.pick("Heal", "Bo")
    assert "Mourn: Choose one." in ada.press("Send move")
    world.restart()
    ada.pick("Mourn", "Di")
    assert "did not go through" in ada.press("Send move")
    assert (ada.menus["Heal"], sent(game)) == (["Bo"], None)
    ada.pick("Heal", "Cy")
    ada.pick("Special", "Predict")
    assert "Page 2 of 2" in ada.press("Send move")
    ada.press("Back")
    ada.pick("Special", "None")
    receipt = ada.press("Send move")
    assert f"> {TYPED}" in receipt
    assert game.view("Ada")["submission"]["receipt"] in receipt
    assert f"> {TYPED}" in ada.press("Lock in")
    assert game.view()["locked"] == ["Ada"]
    ada.press("Unlock")
    assert game.view()["locked"] == []
    ada.press("Your move")
    assert ada.menus == {"Stab": ["Bo"], "Heal": ["Cy"], "Mourn": ["Di"], "Special": []}
    assert ada.press("Type it") == TYPED


def test_fifty_players_get_a_box_and_can_try_again_with_what_they_typed(world):
    players = ["Ada", *(f"{'😀' * 60}{n}" for n in range(48)), "Bo"]
    definition = asking({"name": "Vote", "type": "player"})
    game = world.create({"definition": definition, "players": players})
    ada = seated(world, game, "Ada")
    assert "___" in ada.open_move()
    for wrong in ("Vote: Nobody ```\n@everyone", "`" * 4000):
        assert "did not go through" in ada.type(wrong)
        assert ada.press("Edit") == wrong
    assert "Receipt" in ada.type("Vote: Bo")
    assert sent(game) == {"Vote": "Bo"}
    assert "Bo" in ada.press("Your move")


def test_a_reading_found_in_chat_is_sent_only_once_confirmed(game, presser):
    assert "Did you mean this?" in presser.command(
        "submit", move=f"{TYPED}\nwish me luck, this pizza is great"
    )
    assert sent(game) is None
    assert "Receipt" in presser.press("Send this")
    assert sent(game).items() >= MOVE.items()


@pytest.mark.parametrize("since", ["closed", "voided", "closed and voided"])
def test_an_old_button_menu_or_box_sends_nothing(game, presser, since):
    presser.command("submit", move=TYPED)
    receipt = presser.shown
    presser.press("Your move")
    menus = presser.shown
    presser.press("Type it")
    if "closed" in since:
        game.close()
    if "voided" in since:
        game.rule(type="void_phase", phase="round-1")
    why = "A ruling" if "voided" in since else "**Round 2** is open now"
    assert why in presser.type(TYPED)
    assert TYPED in presser.shown["embeds"][0]["description"]
    assert why in presser.press("Send move", menus)
    assert "your move for" in presser.press("Your move")
    opened = "your move for Round 1" if "voided" in since else why
    assert opened in presser.press("Your move", receipt)
    assert sent(game) is None


def test_a_box_and_a_reading_have_corrected_names_and_are_still_the_same_move(game, presser):
    presser.command("submit", move=TYPED)
    before = sent(game)
    for name in ("Beau", "Di, heal Cy"):
        game.ok("PUT", "/names", json={"names": {"Bo": name}})
        presser.open_move()
        assert name in (text := presser.press("Type it"))
        assert "Receipt" in presser.type(text)
        assert sent(game) == before
    presser.command("submit", move=f"{TYPED}\nwish me luck, this pizza is great")
    assert presser.press("Edit") == text


def test_a_button_is_for_its_own_game_and_its_presser_s_own_seat(world, game, presser):
    presser.command("submit", move=TYPED)
    presser.press("Your move")
    menus, other = presser.shown, Presser(world, "43")
    assert "not linked" in other.press("Send move", menus)
    world.clock.advance(1)
    newer = world.create(FOUR)
    other.link(newer, "Bo")
    assert "no seat in that game" in other.press("Send move", menus)
    presser.link(newer, "Ada")
    assert "Receipt" in presser.press("Send move", menus)
    assert newer.view()["submissions"] == {}
    other.link(game, "Bo")
    other.press("Send move", menus)
    assert game.view()["submissions"]["Ada"]["receipt"] in presser.shown["content"]


def test_a_player_who_is_not_asked_for_a_move_is_told_so(world):
    game = world.create({"match": "black-and-white", "players": ["Ada", "Bo"]})
    game.close()
    [mover] = game.view()["waiting_for"]
    (user := seated(world, game, mover)).command("status")
    other = seated(world, game, "Bo" if mover == "Ada" else "Ada", "43")
    assert "no move to send" in other.press("Your move", user.shown)
    assert other.buttons == []


def test_a_plug_in_with_no_words_has_a_line_for_each_field(new_world):
    world = new_world(rules=faulty_match.tally(), **SETTINGS)
    game = world.create(faulty_match.SCRIPT)
    ada = seated(world, game, "Ada")
    assert ada.open_move() == "Do: \nDo: amount: 1"
    assert "Give a number" in ada.type("do: add\nDo: amount: lots")
    ada.press("Edit")
    assert "> Do: amount: 3" in ada.type("do: add\nDo: amount: 3")
    assert sent(game) == faulty_match.add(3)


ODD = options_of(['a, "b"', "😀" * 200, "c"])
EVERY_KIND = Form(
    (
        fields.ChooseOne("one", "L" * 200, ODD, optional=True),
        fields.ChooseSeveral("some", "Some", ODD, fewest=0, most=9),
        fields.Rank("order", "Order", ODD, places=2),
        fields.Number("count", "Count", lowest=-1, highest=23),
        fields.Tick("tick", "Tick"),
    )
)
ANSWERS = {"some": ['a, "b"', "c"], "order": ["c", 'a, "b"'], "count": 23, "tick": True}


def test_every_kind_of_field_keeps_its_answer_in_menus_and_in_lines():
    menus, target = Menus.of(EVERY_KIND, ANSWERS), Target.of("g" * 64, "p" * 80, 501)
    message = {"flags": 64, "components": menus.rows(target, str)}
    check_limits(message)
    details = components(message, 2)[0]["custom_id"].split(":", 4)[4]
    assert EVERY_KIND.read(Menus.of(EVERY_KIND, None).restored(details).typed) == ANSWERS
    assert Menus.of(Form(EVERY_KIND.fields[1:]), None).restored(details) is None
    assert form_text.read(EVERY_KIND, form_text.write(EVERY_KIND, ANSWERS)) == ANSWERS
    for wrong in ("Hello", "Count: 1\ncount: 2", "Tick: perhaps"):
        with pytest.raises(Invalid, match=r"Begin each|only once|yes or no"):
            form_text.read(EVERY_KIND, wrong)
    assert_valid(ANSWER_INTERACTION, {"type": 4, "data": message})


@pytest.mark.parametrize(
    ("field", "fits"),
    [
        (fields.ChooseOne("a", "A", options_of(range(25))), True),
        (fields.ChooseOne("a", "A", options_of(range(25)), optional=True), False),
        (fields.ChooseSeveral("a", "A", options_of(range(26))), False),
        (fields.Rank("a", "A", options_of(range(9)), places=9), False),
        (fields.Number("a", "A", lowest=0, highest=25), False),
        (fields.Number("a", "A", lowest=0, highest=1, decimals=1), False),
        (fields.Text("a", "A"), False),
    ],
)
def test_menus_are_used_only_where_they_fit(field, fits):
    assert (Menus.of(Form((field,)), None) is not None) == fits


def test_the_most_picks_that_menus_take_fit_an_id():
    several = (fields.ChooseSeveral(name, name, options_of(range(25))) for name in "ab")
    menus = Menus.of(Form(tuple(several)), dict.fromkeys("ab", tuple(range(25))))
    rows = menus.rows(Target.of("g", "p", 501), str)
    assert max(len(each["custom_id"]) for row in rows for each in row["components"]) <= 100
