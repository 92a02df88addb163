"""The rules as players read them, with the readings in force."""

from domain.matches.highs_and_lows.model import ORDERS, SPECIAL_PRICE, Options
from domain.prose import counted

_ON_MISS = {
    "nothing": "you do nothing that round",
    "random": "Dealer draws three legal targets for you, or a Haunt if you are Dead",
}


def rules_text(options: Options) -> str:
    orders = "\n".join(f"| {n} | {', '.join(order)} |" for n, order in ORDERS.items())
    haunts = "are announced too" if options.reveal_haunts else "stay secret"
    return f"""\
# Life's Highs and Lows

Designed by zatchel. For 4 to 50 players, over six rounds.

Finish as far from 0 as you can, in either direction. The highest and the lowest totals both win,
and the player left nearest to 0 is the Elimination Candidate.

## Your move

Everyone begins Alive. If you start a round **Alive**, name three different players: one to stab,
one to heal and one to mourn. You may name yourself, and you may name the Dead. An action cannot
have the target that you gave it in the round before.

If you start a round **Dead**, you take none of those actions. You may Haunt one player who starts
the round Alive.

If you send nothing, {_ON_MISS[options.on_miss]}.

## Specials

You may add one special to a move. Your first is free, and each one after it costs
{SPECIAL_PRICE} garnets.

| Special | For | What it does |
|---|---|---|
| Dodge | The Alive | Stabs miss you. You get +1 for each, or -3 if none came |
| Rise | The Dead | You are Alive as the round starts, and name three targets |
| Predict | Anyone | Name another player, an action and its target. If you are right, that \
action's points, good or bad, become yours. If not, -1 |

If several players make the same right Prediction, each gets the points and the actor loses them
once. The action still has its effect.

## Scoring a round

The actions run in a different order each round. Everyone's use of one action happens at once, so
two players who stab the same living target have both killed them.

| Round | Order |
|---|---|
{orders}

A Dead player's *age* is the number of rounds since they last died: 0 in the round of their death.

| Action | Target | Points | Effect |
|---|---|---|---|
| Stab | Dodging | -2 | |
| Stab | Dead | -4 | |
| Stab | Alive | +3 if they end the round Dead, otherwise -2 | They die |
| Heal | Alive | -3 | |
| Heal | Dead | +5 at age 0, then +2, 0, -2 and so on | They live again |
| Mourn | Alive | -3 | |
| Mourn | Dead | +4 at age 0, then +2, +3, +4 and so on | |

Staying Dead for a whole round costs your age plus 1. Last of all, a Haunter gets exactly half of
what their target scored in the round, gain or loss.

## Who sees what

After each round everyone learns every stab, heal, mourn and special, and who is Dead. Haunts
{haunts}. Only you see your points until the sixth round is over, when all totals are shown.

## The result

There are two sides to win: the highest total above 0, and the lowest below 0.

- A sole winner of a side gets 2 garnets, a Token of Life, and two more Tokens to give away.
- Two or three tied on a side each get a Token of Life and \
{counted(options.tied_winner_garnets, "garnet")}. If four or more tie, that side has no winner.
- Of the others, the one nearest to 0 is the Elimination Candidate. The winners settle a tie by
  secret vote. If it stands, or nobody won, it falls on whoever has the fewest garnets, and then
  on chance.
- A gifted Token cannot go to its giver or to the Elimination Candidate. Each gift earns the two
  players a community garnet, and two sole winners earn one together. The designer's rules do not
  say what these buy, so Dealer only records them.
"""
