"""A thread for each webhook or set-up that has work due, so that a slow one delays no other."""

import threading
from typing import Protocol

import structlog

log = structlog.get_logger()

MOST_AT_ONCE = 256


class Delivery(Protocol):
    def due(self) -> list[str]: ...

    def deliver(self, key: str, /) -> None: ...


class DeliveryThreads:
    def __init__(self, delivery: Delivery, most_at_once: int = MOST_AT_ONCE) -> None:
        self._most_at_once = most_at_once
        self._delivery = delivery
        self._out: dict[str, threading.Thread] = {}

    def dispatch(self) -> None:
        """Returns at once. It is called from one thread."""
        self._out = {key: thread for key, thread in self._out.items() if thread.is_alive()}
        for webhook_id in self._delivery.due():
            if webhook_id not in self._out and len(self._out) < self._most_at_once:
                thread = threading.Thread(
                    target=self._carry, args=(webhook_id,), name="courier", daemon=True
                )
                thread.start()
                self._out[webhook_id] = thread

    def wait(self) -> None:
        """Until every courier that is out has come back."""
        for thread in list(self._out.values()):
            thread.join()

    def _carry(self, webhook_id: str) -> None:
        try:
            self._delivery.deliver(webhook_id)
        except Exception:
            log.exception("courier_failed", webhook=webhook_id)
