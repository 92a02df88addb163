import pytest

from domain.errors import Invalid
from domain.matches.hand_signals import MATCH
from domain.matches.hand_signals.model import Options, Thresholds
from domain.matches.hand_signals.scoring import steps_from_middle
from tests.support.rounds import last_phase, play_rounds

TEN = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]


def game(*rounds, **setup):
    return play_rounds("hand-signals", TEN, *rounds, **setup)


def left(signal, *targets):
    return {"left": signal, "targets": list(targets), "right": "fist"}


def right(signal, players):
    return {player: {"left": "fist", "right": signal} for player in players}


def votes(playback):
    return {seat: n for seat, n in last_phase(playback)["facts"]["votes"].items() if n}


@pytest.mark.parametrize(
    ("counts", "points"),
    [
        pytest.param([1, 2, 3, 4, 4, 5, 6, 7, 8, 8], [0, 1, 2, 3, 3, 3, 2, 1, 0, 0], id="original"),
        ([-1, 0, 2, 2, 9], [1, 2, 3, 3, 2]),
        ([0, 0, 0, 0, 0, 1, 2, 3, 4], [3, 3, 3, 3, 3, 2, 1, 0, -1]),
    ],
)
def test_groups_score_one_less_for_each_step_from_the_middle(counts, points):
    steps = steps_from_middle(counts)
    assert [3 - steps[count] for count in counts] == points


def test_the_floor_on_vote_points_does_not_cover_other_losses():
    moves = {"Ada": left("up", "Bo", "Cy"), "Di": left("up", "Bo", "Ed")}
    moves |= {"Bo": {"both": "pray"}, "Jo": {"both": "pray"}}
    assert last_phase(game(moves))["points"]["Bo"] == 1 - 3
    assert last_phase(game(moves, options={"lowest_vote_points": 2}))["points"]["Bo"] == 2 - 3


def test_up_and_down_apply_in_full_to_each_target():
    moves = {"Ada": left("up", "Bo", "Cy"), "Bo": left("down", "Cy", "Di")}
    assert votes(game(moves)) == {"Bo": 2, "Cy": 1, "Di": -1}


def test_every_handshake_compares_the_votes_from_before_any_handshake():
    moves = {
        "Jo": left("down", "Bo", "Cy"),
        "Ada": left("handshake", "Bo", "Cy"),
        "Bo": left("handshake", "Ada", "Cy"),
        "Cy": left("handshake", "Ada", "Bo"),
    }
    assert votes(game(moves)) == {"Ada": -2}


def test_a_handshake_that_is_not_returned_does_nothing():
    moves = {"Jo": left("up", "Ada", "Di"), "Ada": left("handshake", "Bo", "Cy")}
    assert votes(game(moves)) == {"Ada": 2, "Di": 2}


def test_an_earlier_palm_voids_a_mutual_handshake():
    moves = {
        "Jo": left("up", "Ada", "Di"),
        "Ada": left("handshake", "Bo", "Cy"),
        "Bo": left("handshake", "Ada", "Cy"),
    }
    assert votes(game({}, moves)) == {"Ada": 1, "Bo": 1, "Di": 2}
    assert votes(game({"Ada": left("palm", "Bo")}, moves)) == {"Ada": 2, "Di": 2}


def test_a_palm_works_at_once_and_lasts_until_the_next():
    up = {"Bo": left("up", "Ada", "Cy")}
    palm = {"Ada": left("palm", "Bo")}
    assert votes(game(palm | up)) == {"Cy": 2}
    assert votes(game(palm, {}, up)) == {"Cy": 2}
    assert votes(game(palm, {"Ada": left("palm", "Di")} | up)) == {"Ada": 2, "Cy": 2}


def test_a_palm_cannot_be_blocked():
    rounds = [{"Ada": left("palm", "Bo")}, {"Bo": left("palm", "Ada")}]
    assert votes(game(*rounds, {"Ada": left("up", "Bo", "Cy")})) == {"Cy": 2}


@pytest.mark.parametrize(
    ("victories", "vulcans", "for_victory", "for_vulcan"),
    [(6, 2, +1, 0), (6, 3, -1, 0), (5, 2, 0, 0), (5, 3, 0, -1)],
)
def test_victory_and_vulcan_score_by_how_many_chose_them(
    victories, vulcans, for_victory, for_vulcan
):
    moves = right("victory", TEN[:victories]) | right("vulcan", TEN[-vulcans:])
    points = last_phase(game(moves))["points"]
    assert (points["Ada"], points["Jo"]) == (3 + for_victory, 3 + for_vulcan)


@pytest.mark.parametrize(("count", "ada", "bo"), [(2, 6, 1), (3, 4, 0), (8, 4, 0), (9, 6, 1)])
def test_profit_pays_few_or_many_and_never_goes_below_zero(count, ada, bo):
    garnets = last_phase(game(right("profit", TEN[:count]), garnets={"Ada": 5}))["garnets"]
    assert (garnets["Ada"], garnets["Bo"]) == (ada, bo)


@pytest.mark.parametrize(("count", "points"), [(1, 8), (2, 0)])
def test_pray_rewards_only_a_lone_player(count, points):
    moves = {player: {"both": "pray"} for player in TEN[:count]}
    assert last_phase(game(moves))["points"]["Ada"] == points


def test_a_failed_clap_is_spent_for_everyone_and_pray_is_not():
    played = game({"Ada": {"both": "clap"}}, {"Bo": {"both": "clap"}, "Cy": {"both": "pray"}})
    assert list(played.rejected["round-2"]) == ["Bo"]
    assert played.game.state.open_phase.choices["Di"]["both"] == []


def test_a_host_can_change_one_threshold():
    moves = right("victory", TEN[:2]) | right("silence", TEN[2:4])
    phase = last_phase(game(moves, options={"thresholds": {"victory": 2}}))
    assert (phase["points"]["Ada"], phase["facts"]["silent"]) == (4, False)


def test_profit_thresholds_that_overlap_are_refused():
    with pytest.raises(Invalid, match="must be less than profit_many"):
        game(options={"thresholds": {"profit_many": 2}})


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ({}, "left and right hands"),
        ({"left": "fist"}, "your right hand"),
        ({"both": "pray", "right": "fist"}, "takes both hands"),
        ({"both": "clap", "targets": ["Bo"]}, "takes both hands"),
        (left("up", "Bo"), "two different targets"),
        (left("down", "Bo", "Bo"), "two different targets"),
        (left("palm", "Bo", "Cy"), "one target"),
        (left("fist", "Bo"), "no targets"),
        (left("up", "Ada", "Bo"), "yourself"),
        (left("palm", "Zed"), "no player called 'Zed'"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(move, cause):
    assert cause in game({"Ada": move}).rejected["round-1"]["Ada"]


def test_the_host_can_allow_targeting_yourself():
    played = game({"Ada": left("up", "Ada", "Bo")}, options={"self_target": True})
    assert votes(played) == {"Ada": 2, "Bo": 2}


def test_each_full_three_points_pay_a_garnet():
    moves = {"Ada": {"both": "pray"}, "Cy": left("up", "Bo", "Di"), "Di": left("up", "Bo", "Ed")}
    phase = last_phase(game(moves, {}, {}, {}))
    assert [phase["totals"][seat] for seat in TEN[:4]] == [17, 10, 12, 11]
    assert [phase["garnets"][seat] for seat in TEN[:4]] == [5, 3, 4, 3]


def test_a_negative_total_costs_no_garnets():
    moves = {seat: left("up", "Jo", "Ivy") for seat in ["Ada", "Bo"]}
    moves |= {"Cy": left("up", "Jo", "Hal"), "Di": left("up", "Jo", "Gus")}
    moves |= {"Ed": left("down", "Gus", "Flo")}
    tiebreak = {"phase": "tiebreak", "host": {"winner": "Ada"}}
    phase = last_phase(game(*[moves] * 4, garnets={"Jo": 2}, then=[tiebreak]))
    assert (phase["totals"]["Jo"], phase["garnets"]["Jo"]) == (-4, 2)


def test_the_rules_state_the_readings_in_force():
    options = Options(self_target=True, lowest_vote_points=0, thresholds=Thresholds(clap=7))
    usual, changed = MATCH.rules_text(Options()), MATCH.rules_text(options)
    assert "Designed by Gold" in usual
    for words in ("may target yourself", "never less than 0", "If 7 or more", "House rule"):
        assert words in changed
        assert words not in usual
