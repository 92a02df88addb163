"""What is measured, and against what."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from api.wiring import Dealer
from bench.figures import Figure, medians
from bench.games import Game, in_turn
from bench.load import encoded, send
from bench.servers import BASELINE, DEALER, Server, serving
from bench.stock import stock
from bench.streams import with_streams
from bench.workbooks import by_workbook
from infrastructure.settings import Settings
from tests.support import postgres

GAMES = 20
CONNECTIONS = 16
STORED = (10_000, 1_000)

_EMPTY = encoded("GET", "/healthz")
_INSERT = encoded("PUT", "/insert", body={"move": {"stab": "Bo", "heal": "Cy", "mourn": "Di"}})


def on_sqlite(folder: Path, runs: int) -> Iterator[Figure]:
    url = f"sqlite:///{folder / 'load.db'}"
    with serving(DEALER, url, folder) as dealer, serving(BASELINE, url, folder) as bare:
        moves, reads = _traffic(dealer)
        ours, base = medians(runs, _rate(dealer, moves * 6), _rate(bare, [_INSERT] * 4000))
        yield Figure(
            "Submissions on SQLite / one durable insert", "a second", ours, base, "at least", 0.4
        )
        ours, base = medians(runs, _rate(dealer, reads * 20), _rate(bare, [_EMPTY] * 12000))
        yield Figure(
            "Private view reads / an empty route", "a second", ours, base, "at least", 0.35
        )
        memory = dealer.worker_megabytes()
        yield Figure("One worker's memory under that load", "MB", memory, None, "at most", 200)


def on_postgresql(folder: Path, runs: int) -> Iterator[Figure]:
    if postgres.programs() is None:
        raise SystemExit("PostgreSQL's server programs are missing. Install them, or name trials.")
    with postgres.running_cluster(durable=True) as cluster, ExitStack() as stack:
        url = cluster.url(cluster.create_database())
        two, one, bare = (
            stack.enter_context(serving(command, url, folder, workers))
            for command, workers in ((DEALER, 2), (DEALER, 1), (BASELINE, 2))
        )
        loads = [_rate(server, _traffic(server)[0] * 6) for server in (two, one)]
        ours, alone, base = medians(runs, *loads, _rate(bare, [_INSERT] * 4000))
        work = "Submissions on PostgreSQL, 2 workers"
        yield Figure(f"{work} / one durable insert", "a second", ours, base, "at least", 0.2)
        yield Figure(f"{work} / 1 worker", "a second", ours, alone, "at least", 1.4)


def in_one_game(folder: Path, runs: int) -> Iterator[Figure]:
    with serving(DEALER, f"sqlite:///{folder / 'one.db'}", folder) as dealer:
        corrections = [Game(dealer, n).play_and_prepare_correction() for n in range(runs + 1)]
        finished = Game(dealer)
        finished.play()
        usual = finished.events()

        def correct() -> float:
            return send(dealer.port, [corrections.pop()]).median_ms

        def submit_among(events: int) -> float:
            moves = Game(dealer).submissions()
            send(dealer.port, moves * (events // len(moves)), connections=4)
            return send(dealer.port, moves * 4).median_ms

        among = [partial(submit_among, events) for events in (usual, usual * 10)]
        correction, one, crowded = medians(runs, correct, *among)
        work = "Correcting round 1 of a finished match / one submission"
        yield Figure(work, "ms", correction, one, "at most", 40)
        work = f"A submission among {usual * 10:,} events / {usual}"
        yield Figure(work, "ms", crowded, one, "at most", 1.5)


def among_stored_games(folder: Path, runs: int) -> Iterator[Figure]:
    with ExitStack() as stack:
        urls = [f"sqlite:///{folder / f'stored-{total}.db'}" for total in STORED]
        for url, total in zip(urls, STORED, strict=True):
            with serving(DEALER, url, folder) as server:
                original = Game(server)
                original.play(phases=1)
            stock(url, original.id, total - GAMES)
        servers = [stack.enter_context(serving(DEALER, url, folder)) for url in urls]
        loads = [(server, *_traffic(server)) for server in servers]
        timers = [Dealer(Settings(database=url)) for url in urls]
        for timer in timers:
            stack.enter_context(closing(timer.database))
        sizes = f"{STORED[0]:,} stored games / {STORED[1]:,}"
        compared: dict[str, list[Callable[[], float]]] = {
            "A submission": [_time(server, moves) for server, moves, _ in loads],
            "A read": [_time(server, reads * 3) for server, _, reads in loads],
            "The deadline check": [partial(_deadline_check_ms, timer) for timer in timers],
        }
        for work, measures in compared.items():
            many, few = medians(runs * 3, *measures)
            yield Figure(f"{work} with {sizes}", "ms", many, few, "at most", 1.2)
        many, few = (server.worker_megabytes() for server in servers)
        yield Figure(f"A worker's memory with {sizes}", "MB", many, few, "at most", 1.2)


def _traffic(server: Server) -> tuple[list[bytes], list[bytes]]:
    """A move and a read from every player of games that are in their second round."""
    games = [Game(server, seed) for seed in range(GAMES)]
    for game in games:
        game.play(phases=1)
    return in_turn([g.submissions() for g in games]), in_turn([g.reads() for g in games])


def _rate(server: Server, requests: list[bytes]) -> Callable[[], float]:
    return lambda: send(server.port, requests, CONNECTIONS).per_second


def _time(server: Server, requests: list[bytes]) -> Callable[[], float]:
    return lambda: send(server.port, requests).median_ms


def _deadline_check_ms(timer: Dealer, times: int = 300) -> float:
    began = time.perf_counter()
    for _ in range(times):
        timer.hosting.close_due_phases()
    return (time.perf_counter() - began) * 1000 / times


TRIALS = {
    "sqlite": on_sqlite,
    "postgresql": on_postgresql,
    "game": in_one_game,
    "stored": among_stored_games,
    "streams": with_streams,
    "workbook": by_workbook,
}
