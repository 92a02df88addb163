import pytest

from domain.errors import Invalid
from tests.support.rounds import last_phase, play_rounds

SUPPORTS = {"50": [20, 1], "20": [2, 3, 4]}


def game(options, *rounds):
    players = ["Ada", "Bo", "Cy", "Di"]
    return play_rounds("human-pyramid", players, *rounds, options=options, garnets={"Ada": 9})


@pytest.mark.parametrize(("blocks", "points"), [([20, 1, 2, 3, 4], 50), ([20, 1, 2, 3], 0)])
def test_supports_give_any_shape(blocks, points):
    played = game({"supports": SUPPORTS}, {"Ada": {"box": 50, "blocks": blocks}})
    assert last_phase(played)["points"]["Ada"] == points


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({"rows": [[9, 8], [1, 2, 3]]}, [[9, 8], [1, 2, 3]]),
        ({"supports": SUPPORTS}, [[50], [20], [2, 3, 4, 1]]),
        ({"supports": {"9": [1]}, "rows": [[9, 8], [1]]}, [[9, 8], [1]]),
        ({"supports": {"9": [1]}, "rows": [[1, 8, 9]]}, [[9], [1, 8]]),
    ],
)
def test_a_form_is_given_rows_that_run_downward(options, rows):
    assert game(options).game.state.open_phase.choices["Ada"]["rows"] == rows


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": []}, "1 to 210 boxes, not 0"),
        ({"supports": {}}, "1 to 210 boxes, not 0"),
        ({"rows": [list(range(211))]}, "1 to 210 boxes, not 211"),
        ({"rows": [[], [1]]}, "Row 1 has no boxes"),
        ({"rows": [[9], [1, 2, 3]]}, "row 2 needs 2, not 3"),
        ({"rows": [[9], [0, 0]]}, "Box 0 is on the board twice"),
        ({"rows": [[9], [1, -2]]}, "greater than or equal to 0"),
        ({"rows": [[10**9]]}, "less than or equal to 1000000"),
        ({"rows": [[1.5]]}, "whole number"),
        ({"supports": {"top": [1]}}, "supports.top"),
        ({"supports": {"9": [1, 1]}}, "rests on box 1 twice"),
        ({"supports": {"9": [9]}}, "resting on itself: 9 on 9"),
        ({"supports": {"1": [2], "2": [3], "3": [1]}}, "1 on 2 on 3 on 1"),
        ({"rows": [[9], [1]], "supports": {"9": [7]}}, "box 7, which is not in 'rows'"),
        ({"bonus_box": 31}, "bonus box, 31, is not on the board"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(options, cause):
    with pytest.raises(Invalid, match=cause):
        game(options)
