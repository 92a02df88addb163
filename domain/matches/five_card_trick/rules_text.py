"""The rules as players read them, with the house rules in force."""

from domain.matches.five_card_trick.model import EXTRA_ROUNDS, ROUNDS, SECONDS, Options
from domain.prose import counted


def rules_text(options: Options) -> str:
    cancels = "still cancels" if options.blocked_card_cancels else "does not cancel"
    return f"""\
# Five-Card Trick

Designed by Zero. A Death Match for two: the Elimination Candidate, listed first, and the opponent
they chose. The published rules were only partly at hand, so house rules fill the gaps.

Finish {ROUNDS} rounds with the most chips.

## Your move

Each round, secretly pick two different cards. You have {SECONDS} seconds, unless the host sets
another clock, and the round closes as soon as both moves are in. You cannot play one card three
rounds running, or the same pair two rounds running.

Then both picks are shown. A card that you both picked does nothing, and neither does a blocked
one. The rest take effect in this order.

| Card | What it does |
|---|---|
| Score | You gain a chip |
| Grow | The pot gains a chip. It starts at 1, and goes back to 1 whenever it is taken |
| Claim | You take the pot |
| Steal | If the other player's Claim works, you take the pot instead |
| Block | Name any card. It does nothing if the other player picks it next round |

**House rule:** a blocked card {cancels} the other player's same card.

## Lamps

You have a lamp for each card, and picking the card lights it, even if the card does nothing. When a
round leaves all five lit, you gain a chip and they all go dark.

## Missing a round

If you send nothing, you play no cards. If you both send nothing, the round is played again, with
any Block and the limits on repeats as they were.

**House rule:** when you have both missed {counted(options.pause_after_misses, "time")} in a row, \
the match pauses until the host resumes it.

## Who sees what

A pick is secret until its round closes. Everything else is public.

## The result

The most chips wins. A tie adds {EXTRA_ROUNDS} rounds, once. If you are still level after those,
the opponent wins.
"""
