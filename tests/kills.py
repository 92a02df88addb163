"""Kills a loaded server again and again: python -m tests.kills COUNT sqlite|postgresql|URL

After each kill -9, the next server must have every acknowledged move in its log. At the end every
log is read again, and every stored view is compared with a rebuild.
"""

import argparse
import gc
import itertools
import json
import os
import signal
import sys
import tempfile
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random

import httpx

from api.cli import main as cli
from api.cli.opening import opened
from api.http.app import create_app
from api.http.context import dealer
from application.game.submissions import Submissions
from infrastructure import metrics
from infrastructure.settings import Settings
from tests.support import postgres
from tests.support.running_game import (
    MOVES,
    PLAYERS,
    RunningGame,
    assert_views_equal_a_rebuild,
    is_listening,
    until,
)
from tests.support.server import Server, clean_environment, free_port
from tests.support.world import ADMIN


class Forked:
    """`dealer serve` in a copy of this process, since importing would be most of each cycle."""

    def __init__(self, arguments, output):
        self.returncode = None
        sys.stdout.flush()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.setsid()
                with output.open("w") as log:
                    os.dup2(log.fileno(), 1)
                    os.dup2(log.fileno(), 2)
                sys.argv = ["dealer", "serve", *arguments]
                cli.main()
            finally:
                traceback.print_exc()
                os._exit(1)

    def poll(self, options=os.WNOHANG):
        if self.returncode is None and (ended := os.waitpid(self.pid, options))[0]:
            self.returncode = ended[1]
        return self.returncode

    def wait(self):
        return self.poll(0)


class Table(RunningGame):
    """A game, with all that servers have acknowledged of it."""

    def __init__(self, server):
        super().__init__(server)
        self.acknowledged = []
        self.is_closed = False

    def check(self, server, when):
        """Answers with how many moves were stored, yet never acknowledged."""
        sent = [e for e in self.log(server) if e["topic"] == "game.move_submitted"]
        lost = set(self.acknowledged) - {each["digest"] for each in sent}
        assert not lost, f"{when}, the log lacks {len(lost)} acknowledged in {self.id}: {lost}"
        view = self.get(server)
        if view["phase"]["id"] == "round-1":
            assert not self.is_closed, f"{when}, an acknowledged close of {self.id} is undone"
            shown = {seat: each["receipt"] for seat, each in view["submissions"].items()}
            logged = {each["data"]["seat"]: each["digest"] for each in sent}
            assert shown == logged, f"{when}, the view of {self.id} is not of its log"
        return len(sent) - len(self.acknowledged)


def load_and_kill(server, tables, dice):
    """Answers with the tables that a host has made meanwhile."""
    moves, delay = dice.randrange(15, 80), dice.uniform(0, 0.01)
    count, enough, made = itertools.count(1), threading.Event(), []

    def keep_sending(table, player):
        """Not through httpx, which would be slower than the server, and let no moves wait."""
        path = f"{table.path}/phases/round-1/submission"
        headers = {"Authorization": f"Bearer {table.tokens[player]}"}
        line = HTTPConnection("127.0.0.1", server.port, timeout=30)
        with closing(line), suppress(OSError, HTTPException):
            for move in itertools.cycle(MOVES):
                line.request("PUT", path, json.dumps({"move": move}).encode(), headers)
                body = (answer := line.getresponse()).read()
                assert answer.status == 200, body
                table.acknowledged.append(json.loads(body)["receipt"])
                if next(count) >= moves:
                    enough.set()

    def keep_hosting():
        with suppress(httpx.TransportError):
            while True:
                made.append(table := Table(server))
                sent = table.send(server, "Ada", MOVES[0]).raise_for_status()
                table.acknowledged.append(sent.json()["receipt"])
                table.close(server).raise_for_status()
                table.is_closed = True

    with ThreadPoolExecutor(len(tables) * len(PLAYERS) + 1) as pool:
        work = [pool.submit(keep_sending, each, player) for each in tables for player in PLAYERS]
        work.append(pool.submit(keep_hosting))
        try:
            is_loaded = enough.wait(30)
            time.sleep(delay)
            is_loaded = is_loaded and not any(each.done() for each in work)
        finally:
            server.kill()
    for each in work:
        each.result()
    assert is_loaded, "The server stopped answering before it was killed"
    return made


def run(count, url, seed, folder):
    server, dice = Server(None, free_port(), folder / "server.log"), Random(seed)
    workers = "1" if url.startswith("sqlite") else "2"
    arguments = ["--database", url, "--port", str(server.port), "--workers", workers]

    @contextmanager
    def serving():
        until(lambda: not is_listening(server.port))
        server.process = Forked(arguments, server.output)
        try:
            server.wait_until_ready()
            yield
        finally:
            if server.process.poll() is None:
                server.kill()

    every, latest = [], []
    for kill in range(count):
        with serving():
            for table in latest:
                table.check(server, f"After kill {kill}")
            # One game plays on after the kill. The others are kept just as it left them.
            new = [Table(server), Table(server)]
            latest = [*new, *latest[:1]]
            made = load_and_kill(server, latest, dice)
            every, latest = [*every, *new, *made], [*latest, *made]
    with serving():
        unanswered = sum(table.check(server, f"After kill {count}") for table in every)
        assert latest[0].close(server).json()["outcome"] == "published"
    assert_views_equal_a_rebuild(url)
    moves = sum(len(table.acknowledged) for table in every)
    return (
        f"{count} kills lost none of {moves:,} acknowledged moves in {len(every):,} games. "
        f"{unanswered:,} more were stored but not yet answered. The views equal a rebuild."
    )


def lose_one():
    """Has each worker acknowledge its fifth move, and roll it back."""
    submit, count = Submissions.submit, itertools.count(1)

    def faulty(*given):
        if next(count) != 5:
            return submit(*given)
        with suppress(InterruptedError), dealer().database.atomic():
            accepted = submit(*given)
            raise InterruptedError
        return accepted

    Submissions.submit = faulty


@contextmanager
def database(kind, folder):
    if kind == "postgresql":
        with postgres.running_cluster(durable=True) as cluster:
            yield cluster.url(cluster.create_database())
    else:
        yield f"sqlite:///{folder / 'dealer.db'}" if kind == "sqlite" else kind


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("database", help="sqlite, postgresql, or the URL of an empty database")
    parser.add_argument("--seed", type=int, default=0, help="for the moments of the kills")
    parser.add_argument("--lose-one", action="store_true", help="to see the check fail")
    asked, began = parser.parse_args(), time.monotonic()
    if asked.count < 1:
        parser.error("count must be at least 1")
    if asked.lose_one:
        lose_one()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="dealer-kills-") as folder:
        environment = clean_environment(
            DEALER_ADMIN_TOKEN=ADMIN, DEALER_RATE_LIMIT="off", DEALER_BACKUPS=folder
        )
        os.environ.clear()
        os.environ.update(environment)
        metrics.IN_MEMORY = Path(folder)  # Or each killed server would leave a folder behind.
        with database(asked.database, Path(folder)) as url:
            with opened(Settings(database=url)) as first:
                create_app(first)  # So that all is imported before the first fork.
            gc.freeze()
            verdict = run(asked.count, url, asked.seed, Path(folder))
    print(f"{verdict} ({time.monotonic() - began:.0f} s)")


if __name__ == "__main__":
    main()
