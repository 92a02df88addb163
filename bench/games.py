"""Games, usually of 13 players, made and played over HTTP, and the requests that are timed."""

from collections.abc import Sequence
from random import Random
from typing import Any

from bench.load import encoded
from bench.servers import ADMIN, Server
from domain.model import Json
from infrastructure.matches import installed_matches

MATCH = installed_matches().latest("highs-and-lows")
PLAYERS = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu", "Max"]


class Game:
    def __init__(self, server: Server, seed: int = 0, players: Sequence[str] = PLAYERS) -> None:
        self._server = server
        self._dice = Random(seed)
        setup = {"match": MATCH.id, "players": players, "seed": str(seed)}
        created = server.call("POST", "/v1/games", body=setup)
        self.id: str = created["id"]
        self.path = f"/v1/games/{self.id}"
        self.tokens = {seat: each["token"] for seat, each in created["seats"].items()}

    def reads(self) -> list[bytes]:
        return [encoded("GET", self.path, token) for token in self.tokens.values()]

    def submissions(self) -> list[bytes]:
        """A legal move for each player who has one in the open phase."""
        path = f"{self.path}/phases/{self._view()['phase']['id']}/submission"
        moves = self._random_moves().items()
        return [encoded("PUT", path, self.tokens[seat], {"move": move}) for seat, move in moves]

    def play(self, phases: int = 100) -> None:
        for _ in range(phases):
            if (phase := self._view()["phase"]) is None:
                return
            path = f"{self.path}/phases/{phase['id']}"
            for seat, move in self._random_moves().items():
                self._server.call("PUT", f"{path}/submission", self.tokens[seat], {"move": move})
            view = self._view()
            if view["phase"] and view["phase"]["id"] == phase["id"]:
                offered = view["decision"] if phase["waits_for_host"] else {}
                decision = {key: of[0 if key == "winner" else -1] for key, of in offered.items()}
                self._server.call("POST", f"{path}/close", body={"host": decision})

    def play_and_prepare_correction(self) -> bytes:
        """Finishes the match. The ruling amends round 1, and settles the moves that breaks."""
        seat, other_move = next(iter(self._random_moves().items()))
        self.play()
        ruling = {"type": "amend_move", "phase": "round-1", "player": seat, "move": other_move}
        preview = self._server.call("POST", f"{self.path}/rulings/preview", body=ruling)
        settle = [
            {"phase": each["phase"], "player": each["player"], "choice": "default"}
            for each in preview["broken_moves"]
        ]
        body = ruling | {"settle": settle, "reason": "Entered wrongly"}
        return encoded("POST", f"{self.path}/rulings", ADMIN, body)

    def events(self) -> int:
        return len(self._server.call("GET", f"{self.path}/export")["events"])

    def _view(self, token: str = ADMIN) -> Any:
        return self._server.call("GET", self.path, token)

    def _random_moves(self) -> dict[str, Json]:
        assert MATCH.mover
        views = {seat: self._view(token) for seat, token in self.tokens.items()}
        return {
            seat: MATCH.mover(view["phase"]["move"], view["choices"], self._dice)
            for seat, view in views.items()
            if view["choices"] is not None
        }


def in_turn(per_game: Sequence[list[bytes]]) -> list[bytes]:
    """The games' requests mixed, as when all are played at once."""
    requests = [request for each in per_game for request in each]
    Random(0).shuffle(requests)
    return requests
