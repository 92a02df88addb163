"""A real `dealer` process on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.support.needs import need_slow_tier
from tests.support.world import ADMIN, NO_DISCORD

DEALER = str(Path(sys.executable).parent / "dealer")


def clean_environment(**variables):
    kept = {k: v for k, v in os.environ.items() if not k.startswith("DEALER_")}
    return kept | NO_DISCORD | variables


def run_dealer(*arguments, cwd=None, **variables):
    command = [DEALER, *map(str, arguments)]
    environment = clean_environment(**variables)
    return subprocess.run(
        command, capture_output=True, text=True, env=environment, cwd=cwd, timeout=120, check=False
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    def __init__(self, process, port, output):
        self.process = process
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.output = output
        self.client = httpx.Client(base_url=self.url, trust_env=False, timeout=30)

    def request(self, method, path, token=ADMIN, *, headers=None, **kwargs):
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
        return self.client.request(method, path, headers=headers, **kwargs)

    def kill(self):
        """kill -9 of the server and its workers, which are a process group of their own."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def wait_until_ready(self):
        for _ in range(1200):
            assert self.process.poll() is None, self.output.read_text()
            try:
                if self.client.get("/healthz").status_code == 200:
                    return
            except httpx.TransportError:
                time.sleep(0.05)
        raise AssertionError(f"The server did not start: {self.output.read_text()}")


@contextmanager
def running(folder, *arguments, program=DEALER, **variables):
    """Runs `dealer ARGUMENTS --port N` until the block ends, with its output in `folder`."""
    need_slow_tier("a real server")
    port = free_port()
    output = folder / f"server-{port}.log"
    usual = {"DEALER_ADMIN_TOKEN": ADMIN, "DEALER_DAILY_BACKUPS": "off"}
    environment = clean_environment(**(usual | variables))
    with output.open("w") as log:
        process = subprocess.Popen(
            [program, *arguments, "--port", str(port)],
            stdout=log,
            stderr=log,
            env=environment,
            cwd=folder,
            start_new_session=True,
        )
    server = Server(process, port, output)
    try:
        server.wait_until_ready()
        yield server
    finally:
        server.client.close()
        process.terminate()
        try:
            process.wait(60)
        except subprocess.TimeoutExpired:
            server.kill()
            raise
