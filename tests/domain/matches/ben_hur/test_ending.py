from tests.domain.matches.ben_hur.games import SEATS, drafted, fire_wins_1_and_2, phase

STOP = {"stop": True}


def outcome(played):
    report = played.report()
    return report["result"]["winners"], report["result"]["elimination_candidates"]


def test_a_shared_place_pays_nothing_and_a_full_tie_all_win():
    played = drafted(phase("round-1"), max_rounds=1)
    last = played.report()["phases"][-1]
    assert set(last["facts"]["places"].values()) == {5}
    assert set(last["totals"].values()) == {0}
    assert outcome(played) == (SEATS, [])


def test_a_tie_for_the_win_goes_to_the_piece_removed_earliest():
    second = phase("round-2", {"Ada": {"routes": {"1": "AFJ", "2": "AFJ"}}}, host=STOP)
    played = drafted(fire_wins_1_and_2(), second, zero_counts=False, start={"air": "CD"})
    assert played.report()["phases"][-1]["garnets"] == dict.fromkeys(SEATS, 1) | {"Ada": 2, "Di": 2}
    assert outcome(played) == (["Di"], ["Bo", "Cy", "Ed"])


def test_three_warnings_bar_a_player_from_winning_and_make_them_the_candidate():
    others = {seat: {} for seat in SEATS[:3]} | {"Ed": {}}
    rounds = fire_wins_1_and_2(), phase("round-2", others), phase("round-3", others, host=STOP)
    played = drafted(*rounds, edition="champions", zero_counts=False, start={"air": "CD"})
    assert played.report()["phases"][-1]["facts"]["warnings"]["Di"] == 3
    winners, candidates = outcome(played)
    assert candidates == ["Di"]
    assert "Di" not in winners
