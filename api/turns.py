"""Has a worker's reads take turns, where running together would only slow them down.

Python's SQLite driver lets go of the interpreter's lock some 25 times in a poll, and each time
another busy thread is woken to take it. A thread that waits here instead is left asleep.
"""

import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

PATIENCE_SECONDS = 0.02
"""After this a read goes ahead out of turn, so a slow one, such as an export, blocks no other."""


def reading_in_turn(application: WSGIApplication) -> WSGIApplication:
    turn = threading.Lock()

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        in_turn = environ["REQUEST_METHOD"] == "GET" and turn.acquire(timeout=PATIENCE_SECONDS)
        try:
            return application(environ, start_response)
        finally:
            if in_turn:
                turn.release()

    return answer
