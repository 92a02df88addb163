"""The rules as players read them, with the house rules in force."""

from domain.matches.black_and_white.model import BUDGET, Options
from domain.prose import counted

_CHOOSER = {"opponent": "The opponent", "candidate": "The Elimination Candidate"}
_TIED_ROUND = {
    "leader_stays": "scores nothing, and its leader leads again",
    "lead_passes": "scores nothing, and the other player leads the next",
    "leader_wins": "is won by its leader",
}


def rules_text(options: Options) -> str:
    short = ", or all that you have left if that is less" if options.miss_spends else ""
    return f"""\
# Black and White II

From the television show The Genius. A Death Match for two: the Elimination Candidate, listed first,
and the opponent they chose. The published rules were only partly at hand, so house rules fill the
gaps.

You have {BUDGET} points to last nine rounds. Outspend the other player in five of them.

## A round

1. The leader spends any whole number of points, from 0 up to what they have left.
2. The other player learns only its colour: *black* for 0 to 9, or *white* for 10 or more.
3. The other player spends.
4. The higher amount wins the round, and that player leads the next. Both amounts are gone.

A turn closes as soon as its move is in.

## Who sees what

Everyone sees the leader's colour and who won each round. What you have left is shown only as a
band: 0-19, 20-39, 40-59, 60-79 or 80-99. Your band changes as soon as you spend, so a leader's is
seen before the other player answers. The amounts stay secret until the match is over.

## The result

Winning a fifth round ends the match at once. Otherwise, whoever has won more rounds after the ninth
wins. If you are level, the opponent wins.

## House rules

- {_CHOOSER[options.lead_chosen_by]} chooses who leads the first round, and leads it if they do not
  choose in time.
- A tied round {_TIED_ROUND[options.tied_round]}.
- A turn lasts {counted(options.turn_seconds, "second")}, unless the host sets another clock.
- A missed turn spends {options.miss_spends}{short}.
"""
