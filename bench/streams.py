"""What open streams cost the players who move, and how soon a close reaches them."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from api.server import allow_many_files
from bench.figures import Figure, medians
from bench.games import PLAYERS, Game, in_turn
from bench.load import encoded, send
from bench.servers import ADMIN, DEALER, Server, serving
from bench.waiting import following, stalled, until

GAMES_IN_PLAY = 20
CONNECTIONS = 16
STREAMS = 2_000
UPLOADS = 100
CROWD = [f"Player {number}" for number in range(1, 51)]
ROUNDS_CLOSED = 5


def with_streams(folder: Path, runs: int) -> Iterator[Figure]:
    allow_many_files()
    with serving(DEALER, f"sqlite:///{folder / 'streams.db'}", folder) as server:
        yield from _submissions(server, runs)
    with serving(DEALER, f"sqlite:///{folder / 'closes.db'}", folder) as server:
        yield _close(server, runs)


def _submissions(server: Server, runs: int) -> Iterator[Figure]:
    """Each game is followed by its players, its host and a spectator."""
    games = [Game(server, seed) for seed in range(STREAMS // (len(PLAYERS) + 2) + 1)]
    for game in games[:GAMES_IN_PLAY]:
        game.play(phases=1)
    moves = in_turn([game.submissions() for game in games[:GAMES_IN_PLAY]]) * 6
    viewers = [(g.path, token) for g in games for token in (*g.tokens.values(), ADMIN, None)]
    requests = [encoded("GET", f"{path}/stream", token) for path, token in viewers[:STREAMS]]
    in_play, memory = viewers[: GAMES_IN_PLAY * (len(PLAYERS) + 2)], list[float]()

    def alone() -> float:
        return send(server.port, moves, CONNECTIONS).per_second

    def crowded() -> float:
        with following(server.port, requests) as streams, stalled(server.port, moves[:UPLOADS]):
            rate = alone()
            memory.append(server.worker_megabytes())
            etags = [_etag(server, path, token) for path, token in in_play]
            until(lambda: [each.etag for each in streams[: len(etags)]] == etags, "the last events")
        time.sleep(1)  # Closing them must not slow the baseline.
        return rate

    ours, base = medians(runs, crowded, alone)
    work = f"Submissions with {STREAMS:,} streams open and {UPLOADS} stalled uploads / with none"
    yield Figure(work, "a second", ours, base, "at least", 0.8)
    yield Figure("One worker's memory with those open", "MB", max(memory), None, "at most", 300)


def _close(server: Server, runs: int) -> Figure:
    """In twin games, of which only one is followed, so that a close that streams slow counts."""

    def later() -> float:
        followed, twin = (Game(server, players=CROWD) for _ in range(2))
        path, delays = f"{followed.path}/stream", list[float]()
        requests = [encoded("GET", path, token) for token in followed.tokens.values()]
        with following(server.port, requests) as streams:

            def last_event_ms(number: int) -> float:
                began = _closing(server, followed, number)[0]
                until(lambda: all(each.last_event_at > began for each in streams), "the close")
                return (max(each.last_event_at for each in streams) - began) * 1000

            for number in range(1, ROUNDS_CLOSED + 1):
                delays.append(last_event_ms(number) - _closing(server, twin, number)[1])
        return statistics.median(delays)

    def submit() -> float:
        return send(server.port, Game(server).submissions() * 4).median_ms

    delay, one = medians(runs, later, submit)
    work = (
        f"From a close to the last of its {len(CROWD)} streams, beyond the close / one submission"
    )
    return Figure(work, "ms", delay, one, "at most", 5)


def _closing(server: Server, game: Game, number: int) -> tuple[float, float]:
    """Sends a round's moves and closes it: when the close began, and its milliseconds."""
    send(server.port, game.submissions())
    time.sleep(0.1)  # The moves' own events must not be taken for the close's.
    request = encoded("POST", f"{game.path}/phases/round-{number}/close", ADMIN, {})
    return time.perf_counter(), send(server.port, [request]).median_ms


def _etag(server: Server, path: str, token: str | None) -> str:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return server.client.get(path, headers=headers).headers["ETag"]
