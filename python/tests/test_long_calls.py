"""Limits, threads and Ctrl-C."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from whowins import Game, InputError, LimitError

# Hours of work, in little memory. A call that cannot be stopped meets pytest's own time-out.
SLOW = "param K = 1\nposition n\nmove (n - k) for k in 1..n if (k * k + n * k + K) % 1009 == 7"


@pytest.fixture
def slow():
    return Game.parse(SLOW).using(engine="search", seconds=10**6)


CALLS = {
    "solve": lambda game: game.solve(10**7),
    "batch": lambda game: game.using(threads=2).solve_many({"n": 10**7, "K": k} for k in range(4)),
    "table": lambda game: game.table(range(10**6)),
    "plot": lambda game: game.plot(range(10**7)),
    "prove": lambda game: [Game.load("maharaja").prove() for _ in range(10**6)],
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_ctrl_c_stops_a_call(slow, call):
    # A program that is started in the background inherits a SIGINT that is ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The other thread can run only if the call has released the GIL.
    ctrl_c = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    ctrl_c.start()
    with pytest.raises(KeyboardInterrupt):
        call(slow)
    ctrl_c.join()
    assert slow.solve(1).outcome == "lose"


def test_a_callback_may_use_the_game_and_stop_the_call(slow):
    def progress(done, total):
        assert threading.current_thread() is threading.main_thread()
        assert 0 <= done <= (total or done)
        raise StopIteration(slow.solve(1).outcome)

    with pytest.raises(StopIteration, match="lose"):
        slow.using(progress=progress).solve(10**7)


def test_long_work_gives_notice(slow):
    def notice(text):
        raise UserWarning(text)

    with pytest.raises(UserWarning, match=r"\w"):
        slow.using(notice=notice).solve(10**7)


def test_a_limit_gives_no_answer(slow):
    answer = slow.using(seconds=0.1).solve(10**7, turns=True)
    assert (answer.outcome, answer.winner, answer.unknown) == ("unknown", "Unknown", ("turns",))
    assert answer.shortfall
    with pytest.raises(LimitError, match="memory"):
        slow.using(memory=10**6).table(range(10**7))


@pytest.mark.parametrize(
    "setting",
    [
        {"engine": "fast"},
        {"threads": -1},
        {"seconds": 0},
        {"seconds": float("nan")},
        {"memory": -1},
    ],
)
def test_a_bad_setting_is_named(cows, setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        cows.using(**setting)


def test_threads_share_a_game(cows):
    boards = [(x, y) for x in range(20) for y in range(20)]
    with ThreadPoolExecutor(4) as pool:
        assert [one.winner for one in pool.map(cows.solve, boards)] == cows.solve_many(
            boards
        ).winners


def test_python_can_exit_during_a_call():
    script = f"""
import threading, time, whowins
class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
lingering = Lingering()
game = whowins.Game.parse({SLOW!r}).using(engine="search")
threading.Thread(target=game.solve, args=[10**7], daemon=True).start()
time.sleep(0.1)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
