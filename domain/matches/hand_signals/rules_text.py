"""The rules as players read them, with the readings in force."""

from domain.matches.hand_signals.model import Options, Thresholds
from domain.prose import signed


def rules_text(options: Options) -> str:
    needs, floor = options.thresholds, options.lowest_vote_points
    yourself = "may" if options.self_target else "cannot"
    lowest = "past 0 if need be" if floor is None else f"but never less than {signed(floor)}"
    counts = (
        "These are the designer's counts, for 10 players."
        if needs == Thresholds()
        else "**House rule:** the host has changed these counts from the designer's."
    )
    profit = f"at most {needs.profit_few} or at least {needs.profit_many}"
    pray = "you alone choose it" if needs.pray == 1 else f"up to {needs.pray} choose it"
    return f"""\
# Hand Signals

Designed by Gold. For 4 to 50 players, written for 10, over four rounds.

Your left hand moves votes, and the players whose votes land in the middle score best. Your right
hand is a bet on how many others show the same signal.

## Your move

Each round, choose one signal for each hand, or one that takes both. If you send nothing, you show
two fists. You {yourself} target yourself.

| Left hand | Targets | What it does |
|---|---|---|
| Up | Two | Each gets 2 votes |
| Down | Two | Each loses 1 vote |
| Handshake | Two | If a target returns it, whichever of you has more votes gives the other 1 |
| Palm | One | Their Up, Down or Handshake at you is void |
| Fist | None | Nothing |

A Palm starts in the round that you raise it, and lasts until your next Palm. Nothing blocks it.
The player you keep off is not told, and their other target still counts. Handshakes come last, and
all compare the votes as Up and Down left them. Between equal votes, nothing moves.

| Right hand | What it does |
|---|---|
| Victory | If {needs.victory} or more choose it, each gets +1, or -1 if Vulcan works |
| Vulcan | If {needs.vulcan} or more choose it, it works when {needs.victory} or more chose \
Victory. When fewer chose Victory, each Vulcan gets -1 |
| Silence | If {needs.silence} or more choose it, the round is silent. It still scores |
| Profit | If {profit} choose it, each gains a garnet. Otherwise each loses one, if they have one |
| Fist | Nothing |

| Both hands | What it does |
|---|---|
| Clap | If {needs.clap} or more choose it, every round's signals and targets become public, \
past and future |
| Pray | +5 if {pray}. If more do, -3 each |

{counts} Clap and Pray are each spent, for everyone, after the first round
in which anyone chooses them, whether or not they work.

## Scoring the votes

Votes start at 0 each round, and can go below it. Players with equal votes form a group. The group
with the middle player scores +3. At an even table there are two middle players, and both count.
Going outward on either side, each group scores one less than the last, {lowest}.

## Who sees what

After each round everyone learns each player's points for it, and whether Clap and Pray are spent.
You also see your own garnet change. Votes, signals and the parts of a score stay secret.

Of a silent round you learn only that it was silent, and what is spent. Its points stay out of every
total, yours too, until the fourth round is over. So does every garnet change from that round on.
A Clap shows a silent round's signals, but not its points.

## The result

- The most points wins a Token of Life, and a second to give to anyone but the Elimination
  Candidate. If it is not given by the deadline, it lapses.
- The fewest points is the Elimination Candidate.
- The host decides a tie for first or last.
- Everyone gets a garnet for each full 3 points. A total below 0 costs nothing.
"""
