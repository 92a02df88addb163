import pytest

from domain.errors import Invalid
from domain.matches.ben_hur import star
from domain.matches.ben_hur.round import zone_winner
from tests.domain.matches.ben_hur.games import drafted, fire_wins_1_and_2, game, phase


def test_the_lines_make_exactly_the_sixteen_routes():
    found = {}
    for route in star.ROUTES:
        found[route.shape] = f"{found.get(route.shape, '')} {route.name}".strip()
    assert found == {
        "corner triangle": "ACD BCF DEG FHI GHJ",
        "large triangle": "AFJ AGI BDJ BEH CEI",
        "centre pentagon": "CDGHF",
        "concave pentagon": "ACBHG ADEHF BDGIF CDJHI CEGJF",
    }


def test_earth_moving_4_on_afj_stops_on_c_facing_f():
    trip = star.named("jaf").trip("JG", 4)
    assert ("".join(trip.path), trip.ends) == ("JGDAC", "CF")


@pytest.mark.parametrize(("stance", "name"), [("CD", "CDGHF"), ("CA", "ACD"), ("JG", "GHJ")])
def test_the_default_route_follows_the_facing(stance, name):
    assert star.default_route(stance).name == name


def test_a_player_is_offered_each_legal_route_with_its_landing():
    played = drafted(fire_wins_1_and_2(), zero_counts=False)
    routes = played.game.state.open_phase.choices["Ada"]["routes"]
    assert list(routes) == ["1", "2"]
    assert [o["route"] for o in routes["1"]["AC"] if o["default"]] == ["ACD"]
    assert set(routes["2"]) == {o["ends"] for o in routes["1"]["AC"]} == {"CB", "CD", "CF"}
    assert {o["route"]: o["lands"] for o in routes["2"]["CB"]} == dict.fromkeys(
        ["BCF", "BDJ", "BEH", "ACBHG", "BDGIF"], "F"
    )


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ({"routes": {"1": "ACD", "2": "AFJ"}}, "Move 2 starts on C facing D"),
        ({"routes": {"4": "ACD"}}, "did not win move 4"),
        ({"routes": {"1": "ABC"}}, "No route has the corners"),
        ({"routes": {"1": "ACBHG"}}, "does not allow"),
        ({"tokens": []}, "exactly the two tokens"),
        ({"tokens": [{"token": "air", "zone": True}]}, "a zone is 1, 2 or 4"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(move, cause):
    rounds = fire_wins_1_and_2(), phase("round-2", {"Ada": move})
    played = drafted(*rounds, zero_counts=False, concave_pentagons=False)
    assert cause in played.rejected["round-2"]["Ada"]


def test_a_count_of_0_wins_only_if_the_option_allows():
    counts = {"fire": 2, "water": 2, "air": 0}
    assert zone_winner(counts, zero_counts=True) == "air"
    assert zone_winner(counts, zero_counts=False) is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": {"fire": "AB"}}, "can face C or D"),
        ({"start": {"fire": "Z"}}, "two letters"),
        ({"start": {"fire": "JH"}}, "both start on J"),
        ({"piece_names": {"fire": "WATER"}}, "could mean two pieces"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, cause):
    with pytest.raises(Invalid, match=cause):
        game(**options)
