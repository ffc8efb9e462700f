"""Making and reading datasets, and tournaments."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

from gridwise import FormatError, InputError, halite

RULES = {"size": (16, 12), "turn_limit": 30}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def whole(dataset, field, **options):
    return np.concatenate([getattr(batch, field) for batch in dataset.batches(**options)])


def test_a_folder_in_use_is_refused_but_not_after_a_kill(tmp_path):
    script = f"""
from gridwise import halite
wait = lambda *_: (print("writing", flush=True), input())
halite.make_dataset({str(tmp_path)!r}, bot="random", turn_limit=5, progress=wait)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as first:
        try:
            assert first.stdout.readline() == b"writing\n"
            with pytest.raises((OSError, ValueError), match="another run is writing"):
                halite.make_dataset(tmp_path, bot="random", games=1, **RULES)
        finally:
            first.kill()
    halite.make_dataset(tmp_path, bot="random", games=1, **RULES)
    assert sorted(contents(tmp_path)) == ["dataset.json", "train-00000.npz"]


def test_a_dataset_has_the_commands_bytes(command, tmp_path):
    flags = "--bot random --bot greedy --games 6 --seed 3 --size 16x12 --turn-limit 30 --best 4"
    flags += " --teacher captain --player 0 --preset full --radius 2 --augment --validation 0.3"
    told = command("halite", "dataset", *flags.split(), "--out", tmp_path / "command")
    steps = []
    made = halite.make_dataset(
        tmp_path / "python",
        bot=["random", "greedy"],
        games=6,
        seed=3,
        best=4,
        teacher="captain",
        player=0,
        preset="full",
        radius=2,
        augment=True,
        validation=0.3,
        progress=lambda *step: steps.append(step),
        **RULES,
    )
    assert contents(tmp_path / "python") == contents(tmp_path / "command")
    assert [made.count(), made.count("validation")] == [
        told[split]["pairs"] for split in ("train", "validation")
    ]
    assert (made.seed, made.channels, made.radius) == (3, halite.PRESETS["full"], 2)
    assert steps == [(done, 6) for done in range(1, 7)]


@pytest.mark.parametrize("store", ["boards", "windows"])
def test_each_pair_is_a_window_and_the_move_made_in_it(tmp_path, store):
    replay, view = halite.play("greedy", "random", seed=2, **RULES), {"preset": "full", "radius": 3}
    made = halite.make_dataset(tmp_path, replays=replay, store=store, **view)
    seen = set()
    for batch in pickle.loads(pickle.dumps(made)).batches(size=50, shuffle=True, seed=1):
        for at in range(len(batch)):
            turn, seat = batch.turn[at], batch.player[at]
            state, orders = replay.state(turn), replay.orders(turn, seat)
            ships = state.players[seat].ships
            place = [ship.id for ship in ships].index(batch.ship[at])
            assert np.array_equal(batch.observations[at], state.observe(seat, **view)[place])
            assert batch.move[at] == orders.moves.get(ships[place].id, halite.Move.STAY)
            assert (batch.x[at], batch.y[at]) == ships[place].position
            assert batch.spawn[at] == orders.spawn
            seen.add((turn, ships[place].id))
    assert len(seen) == made.count() == sum(len(replay.state(t).ships) for t in range(1, 31))
    shuffled = whole(made, "turn", shuffle=True, seed=1)
    assert np.array_equal(shuffled, whole(made, "turn", shuffle=True, seed=1))
    assert not np.array_equal(shuffled, whole(made, "turn"))


def test_chosen_seeds_and_a_teacher_in_python(tmp_path):
    def northward(state, me):
        return [halite.Move.NORTH] * len(state.players[me].ships)

    made = halite.make_dataset(tmp_path, bot="greedy", seeds=[9, 4], teacher=northward, **RULES)
    assert [game.seed for game in made.games] == [9, 4]
    assert [game.scores for game in made.games] == [
        tuple(row) for row in halite.scores("greedy", seeds=[9, 4], **RULES)
    ]
    assert set(whole(made, "move")) == {halite.Move.NORTH, halite.Move.STAY}


def test_a_bad_replay_is_skipped_and_a_failure_leaves_the_old_dataset(tmp_path):
    halite.play("greedy", seed=1, **RULES).save(tmp_path / "good.hlt")
    (tmp_path / "bad.hlt").write_text("{}")
    out = tmp_path / "data"
    with pytest.warns(UserWarning, match=r"skipped 1 of 2 games.*bad\.hlt"):
        made = halite.make_dataset(out, replays=tmp_path)
    assert len(made.games) == len(made.skipped) == 1
    before = contents(out)
    for options, error, words in [
        ({"replays": tmp_path / "bad.hlt"}, InputError, r"every game .*bad\.hlt"),
        ({"bot": "idle", "turn_limit": 2}, InputError, "no chosen player"),
        ({"bot": "random", "teacher": lambda *_: 1 / 0}, ZeroDivisionError, "zero"),
        ({"bot": "random", "progress": lambda *_: 1 / 0}, ZeroDivisionError, "zero"),
        ({"bot": "random", "validation": 2}, InputError, "from 0 to 1"),
        ({"bot": "random", "seeds": [1], "games": 1}, InputError, "leave out games"),
        ({"bot": "random", "store": "zip"}, InputError, "`boards` or `windows`"),
        ({"replays": tmp_path, "size": (8, 8)}, InputError, "need bot="),
        ({}, InputError, "give replays, or play some with bot="),
    ]:
        with pytest.raises(error, match=words):
            halite.make_dataset(out, **options)
        assert contents(out) == before
    with pytest.raises(InputError, match="'train' or 'validation'"):
        made.batches("test")
    (out / "train-00000.npz").write_bytes(before["train-00000.npz"][:99])
    with pytest.raises(FormatError, match=r"train-00000\.npz"):
        next(made.batches())


def test_a_tournament_has_the_commands_standings(command):
    flags = "--seed 5 --rounds 2 --sizes 12,16x12 --players 2,4 --turn-limit 30 -o <best>"
    told = command("halite", "tournament", "greedy", "random", "idle", *flags.split())
    result = halite.tournament(
        ["greedy", "random", "idle"],
        seed=5,
        rounds=2,
        sizes=[12, (16, 12)],
        players=[2, 4],
        turn_limit=30,
        override_names=["<best>"],
    )
    assert (result.seed, len(result.games)) == (5, told["games"])
    assert [vars(standing) for standing in result.standings] == told["standings"]
    assert [{key: list(it) for key, it in vars(pair).items()} for pair in result.meetings] == told[
        "meetings"
    ]
    assert "<td>&lt;best&gt;</td>" in result._repr_html_() and "\n<best>  " in str(result)
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_tournament_keeps_the_games_before_an_exception_and_resumes(tmp_path):
    options = {"rounds": 2, "sizes": 12, "turn_limit": 5, "results": tmp_path / "games.jsonl"}
    started, fails_on = [], [8]

    def flaky(state, me):
        if state.turn == 1:
            started.append(state.seed)
        if state.turn == 5 and state.seed in fails_on:
            raise KeyError("on the last turn")
        return {}

    with pytest.raises(KeyError):
        halite.tournament(flaky, "random", seed=7, **options)
    assert [game.seed for game in halite.tournament(results=options["results"]).games] == [7, 7]
    started.clear()
    fails_on.clear()
    resumed = halite.tournament(flaky, "random", replay_directory=tmp_path / "replays", **options)
    assert started == [8, 8] and len(list((tmp_path / "replays").iterdir())) == 2
    assert resumed == halite.tournament(flaky, "random", seed=7, **options | {"results": None})


def test_a_failing_command_loses_and_a_missing_one_stops_the_tournament():
    with pytest.warns(UserWarning, match="`false` was eliminated"):
        result = halite.tournament("false", "idle", rounds=1, sizes=12)
    assert [(it.bot, it.eliminations) for it in result.standings] == [("idle", 0), ("false", 2)]
    with pytest.raises(OSError, match="not found"):
        halite.tournament("no-such-bot", "idle", rounds=1, sizes=12)
    with pytest.raises(InputError, match="two bots"):
        halite.tournament("idle")
