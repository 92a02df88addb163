import threading

from structlog.testing import capture_logs

from infrastructure.ticker import Task, Ticker


def test_a_failing_task_runs_on_and_is_told_of_once():
    outcomes, recovered = [OSError, OSError, KeyError, None], threading.Event()

    def run():
        if outcomes and (failure := outcomes.pop(0)):
            raise failure
        recovered.set()

    ticker = Ticker(Task("trial", run, every_seconds=0.001))
    with capture_logs() as lines:
        ticker.start()
        assert recovered.wait(30)
        ticker.stop()
    assert [line["event"] for line in lines] == ["task_failed", "task_failed", "task_recovered"]


def test_a_task_that_waits_to_be_wanted_runs_when_it_is_and_still_stops():
    wanted, runs = threading.Event(), threading.Semaphore(0)
    ticker = Ticker(Task("trial", lambda: (wanted.clear(), runs.release()), 0, wanted))
    ticker.start()
    assert runs.acquire(timeout=30)
    assert not runs.acquire(timeout=0.02)
    wanted.set()
    assert runs.acquire(timeout=30)
    ticker.stop()
