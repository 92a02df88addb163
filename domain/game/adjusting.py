"""Enters points and garnets that come from outside the rules."""

from collections.abc import Callable, Sequence

from domain.game.phases import Adjustment
from domain.rules.audience import HOSTS, Audience, Later, Reach
from domain.rules.scribe import TOTALS, Scribe


def enter(
    scribe: Scribe,
    adjustments: Sequence[Adjustment],
    garnets_hidden: bool,
    who_sees_scores: Callable[[], Reach],
) -> None:
    """An adjustment is as secret as the total or the balance that it changes."""
    for each in adjustments:
        at_the_end = Later(secret=TOTALS, audience=(each.seat,))
        if each.unit == "garnets":
            amount = max(int(each.amount), -scribe.balances[each.seat])
            text = each.text if amount == each.amount else f"{each.text} (stopped at 0)"
            to: Audience | None = HOSTS if garnets_hidden else None
            scribe.garnets(each.seat, amount, each.rule, text, to=to, later=at_the_end)
        else:
            to = HOSTS if who_sees_scores() == HOSTS else None
            scribe.points(each.seat, each.amount, each.rule, each.text, to=to, later=at_the_end)
