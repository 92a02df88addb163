"""Real server processes on loopback, which stop when the benchmark does."""

import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

ADMIN = secrets.token_hex(24)
DEALER = (str(Path(sys.executable).parent / "dealer"), "serve")
BASELINE = (sys.executable, "-m", "bench.baseline")


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    client: httpx.Client

    def call(self, method: str, path: str, token: str = ADMIN, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"}
        response = self.client.request(method, path, json=body, headers=headers)
        if not response.is_success:
            raise RuntimeError(f"{method} {path} was refused: {response.text}")
        return response.json()

    def worker_megabytes(self) -> float:
        """The resident memory of the largest worker."""
        listed = subprocess.check_output(["ps", "-A", "-o", "ppid=", "-o", "rss="], text=True)
        rows = (line.split() for line in listed.splitlines())
        return max(int(rss) for parent, rss in rows if int(parent) == self.pid) * 1024 / 1e6


@contextmanager
def serving(
    command: tuple[str, ...], database: str, folder: Path, workers: int = 1
) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    environment = {k: v for k, v in os.environ.items() if not k.startswith("DEALER_")} | {
        "DEALER_DATABASE": database,
        "DEALER_PORT": str(port),
        "DEALER_WORKERS": str(workers),
        "DEALER_ADMIN_TOKEN": ADMIN,
        "DEALER_RATE_LIMIT": "off",
    }
    output = folder / f"server-{port}.log"
    with (
        output.open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log, env=environment) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client,
    ):
        try:
            if not _becomes_ready(process, client):
                raise RuntimeError(f"The server did not start: {output.read_text()}")
            yield Server(process.pid, port, client)
        finally:
            client.close()
            process.terminate()


def _becomes_ready(process: subprocess.Popen[bytes], client: httpx.Client) -> bool:
    for _ in range(1200):
        if process.poll() is not None:
            break
        try:
            return client.get("/healthz").is_success
        except httpx.TransportError:
            time.sleep(0.05)
    return False
