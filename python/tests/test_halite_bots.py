"""Bots in Python and bots as commands: playing, failing, and being interrupted."""

import os
import shlex
import signal
import subprocess
import sys
import threading
import traceback

import pytest

from gridwise import InputError, halite

SMALL = {"seed": 1, "size": (16, 12), "turn_limit": 40}

NOISY = """
import os
from gridwise import halite

print("before")

def noisy(state, me):
    print("printed", state.turn)
    os.write(1, b"written\\n")
    if state.turn == {fails_on}:
        raise KeyError("lost")
    return halite.ask("greedy", state, me)

halite.serve(noisy)
"""


def mimic(state, me):
    return halite.ask("greedy", state, me)


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)

    def write(fails_on=0):
        (tmp_path / "bot.py").write_text(NOISY.format(fails_on=fails_on))
        return [sys.executable, str(tmp_path / "bot.py")]

    return write


def test_a_function_plays_as_the_bot_that_it_copies_on_the_callers_thread():
    threads = set()

    def watched(state, me):
        threads.add(threading.get_ident())
        return mimic(state, me)

    played = halite.play("captain", watched, **SMALL)
    assert played.statistics == halite.play("captain", "greedy", **SMALL).statistics
    assert played.names == ("captain", "watched")
    halite.scores(watched, seeds=range(4), turn_limit=5, threads=4)
    assert threads == {threading.get_ident()}


def test_a_class_gives_a_fresh_bot_to_each_seat_and_namesakes_stay_apart():
    seen = []

    class Counter:
        def __init__(self):
            seen.append(turns := [])
            self.turns = turns

        def __call__(self, state, me):
            self.turns.append(state.turn)
            return {}

    halite.scores(Counter, Counter, seeds=[1, 2], turn_limit=3)
    assert seen == [[1, 2, 3]] * 4
    played = halite.play(lambda *_: {}, lambda *_: halite.Orders(spawn=True), turn_limit=1)
    assert played.names == ("<lambda>", "<lambda> 2") and played.scores == (5000, 4000)


def test_an_exception_comes_out_with_its_traceback():
    def broken(state, me):
        return {} if state.turn < 3 else 1 / 0

    with pytest.raises(ZeroDivisionError) as caught:
        halite.play("idle", broken, **SMALL)
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"
    if sys.version_info >= (3, 11):
        assert caught.value.__notes__ == ["in the bot broken, as player 1 on turn 3 of seed 1"]


def test_orders_that_break_a_rule_are_an_error():
    with pytest.raises(InputError, match=r"player 1 .* turn 6: it spent 1000 halite with 0"):
        halite.play("idle", lambda *_: halite.Orders({}, spawn=True), **SMALL)
    with pytest.raises(TypeError, match="not None"):
        halite.play(lambda *_: None)


def test_a_served_bot_plays_the_same_whatever_it_prints(served):
    played = halite.play("captain", shlex.join(served()), **SMALL, turn_time=None)
    assert played.statistics == halite.play("captain", "greedy", **SMALL).statistics
    assert played.names[1] == "noisy"
    assert played.reports[1].stderr.startswith("before\nprinted 1\nwritten\nprinted 2\n")


def test_a_served_bot_that_raises_is_eliminated_with_its_traceback(served):
    with pytest.warns(UserWarning, match="player 0 .* eliminated on turn 4"):
        played = halite.play(shlex.join(served(fails_on=4)), "idle", **SMALL, turn_time=None)
    assert played.ranks == (2, 1) and "KeyError: 'lost'" in played.reports[0].stderr


def test_a_transcript_takes_a_served_bot_through_its_game_again(served):
    played = halite.play("idle", "greedy", **SMALL)
    done = subprocess.run(
        served(), input=played.transcript(1, until=2), capture_output=True, text=True, check=True
    )
    name, first, _ = done.stdout.splitlines()
    assert (name, first) == ("noisy", "g")


def test_feed_lists_the_turns_on_which_a_bot_would_play_otherwise():
    played = halite.play("captain", "greedy", **SMALL)
    assert [answer.differs for answer in halite.feed(played, mimic, player=1)] == [False] * 40
    first, second = halite.feed(played, "idle", player=1, until=2)
    assert first.spawn_changed and second.orders == halite.Orders()
    assert second.changes == {
        ship: (move, halite.Move.STAY) for ship, move in played.orders(2, 1).moves.items()
    }


def test_a_slow_command_is_eliminated_with_a_warning():
    with pytest.warns(UserWarning, match="2 games .* on seed 4, `sleep 9` was eliminated"):
        table = halite.scores("sleep 9", "idle", seeds=[4, 5], start_time=0.05)
    assert table.tolist() == [[0, 5000]] * 2


@pytest.mark.parametrize(
    "call",
    [
        lambda bot, _: halite.play(bot, "idle", start_time=None),
        lambda bot, _: halite.scores(bot, seeds=[1], start_time=None),
        lambda bot, _: halite.tournament(bot, "idle", start_time=None, threads=1),
        lambda bot, _: halite.feed(halite.play("idle", turn_limit=1), bot, player=0),
        lambda bot, out: halite.make_dataset(out, bot="idle", teacher=bot, threads=1),
    ],
)
def test_ctrl_c_stops_the_call_and_its_bots(call, tmp_path):
    """The bot presses the key itself, so it is surely running by then."""
    bot = f"echo $$ > {tmp_path}/pid; kill -INT {os.getpid()}; exec sleep 600"
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            call(bot, tmp_path / "data")
    finally:
        signal.signal(signal.SIGINT, previous)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_ctrl_c_stops_built_in_bots_and_a_function_that_never_returns(interrupt):
    def stuck(state, me):
        while True:
            pass

    interrupt(lambda: halite.scores("captain", "captain", seeds=range(10**5)))
    interrupt(lambda: halite.play(stuck))
