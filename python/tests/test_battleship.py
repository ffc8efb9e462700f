"""Odds, games and shooters, against brute force in NumPy, the reference data and the command."""

# Some boards are Cyrillic.
# ruff: noqa: RUF001

import copy
import itertools
import json
import math
import multiprocessing
import pickle
import subprocess
import sys

import numpy as np
import pytest

import gridwise
from gridwise import battleship
from gridwise.battleship import Duel, Game, Mark, Position, Rules, Shot, Square

LOG = ["E5 miss", "D7 hit", "D8 miss", "D6 hit", "D5 sunk 3", "G2 hit"]
BOARD = ["..-..", ".+...", ".....", "...##"]
FLEET = [3, 2, 2]


def layouts_of(marks, fleet):
    """Each layout that fits the marks, as a mask for each ship."""
    height, width = marks.shape

    def places(length):
        for (rows, columns), (y, x) in itertools.product(
            {(1, length), (length, 1)}, np.ndindex(height, width)
        ):
            ship = np.zeros(marks.shape, bool)
            ship[y : y + rows, x : x + columns] = True
            under = set(marks[ship])
            is_afloat = Mark.UNKNOWN in under and not under & {Mark.MISS, Mark.SUNK}
            if ship.sum() == length and (is_afloat or under == {Mark.SUNK}):
                yield ship

    for ships in itertools.product(*(list(places(length)) for length in fleet)):
        cover = np.sum(ships, axis=0)
        if cover.max() == 1 and cover[marks >= Mark.HIT].all():
            yield ships


def dialogue(*arguments, lines):
    line = [sys.executable, "-m", "gridwise", "battleship", *arguments, "--json"]
    done = subprocess.run(line, input="\n".join(lines), capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def first_unknown(position):
    return np.argwhere(position.marks == Mark.UNKNOWN)[0, ::-1]


def test_odds_match_brute_force():
    rng, possible = np.random.default_rng(1), 0
    for _ in range(25):
        marks = rng.choice(4, (3, 5), p=[0.75, 0.15, 0.07, 0.03])
        layouts = np.array(list(layouts_of(marks, [3, 2, 1])))
        if not len(layouts):
            with pytest.raises(battleship.ImpossibleError):
                battleship.odds(marks, fleet=[3, 2, 1])
            continue
        odds, cells = battleship.odds(marks, fleet=[3, 2, 1]), layouts.sum(axis=(0, 1))
        possible += 1
        assert (odds.method, odds.layouts, odds.cells.dtype) == ("exact", len(layouts), np.int64)
        assert np.array_equal(odds.cells, cells)
        assert np.array_equal(odds.ships[2], layouts[:, 1].sum(axis=0))
        assert np.array_equal(np.asarray(odds), cells / len(layouts))
        unknown = np.where(marks == Mark.UNKNOWN, cells, 0)
        assert odds.best == tuple((x, y) for y, x in np.argwhere(unknown == unknown.max()))
    assert 10 < possible < 25


@pytest.mark.parametrize("name", ["positions", "games"])
def test_odds_match_the_reference(data, name):
    for entry in json.loads(data(f"battleship/{name}.json").read_text()):
        position = Position(
            entry.get("board"),
            shots=entry.get("shots", []),
            size=(entry["width"], entry["height"]),
            fleet=entry["fleet"],
            touching=entry["touching"],
        )
        assert (position.diagnose() is None) == (entry["layouts"] > 0)
        if entry["layouts"]:
            odds = battleship.odds(position)
            assert (odds.layouts, odds.cells.tolist()) == (entry["layouts"], entry["cells"])


def test_counts_past_64_bits_are_whole():
    odds = battleship.odds(size=(26, 26), fleet=[1] * 9)
    assert odds.layouts == math.comb(676, 9) > 2**64
    assert odds.cells.sum() == 9 * odds.layouts
    assert np.allclose(odds.chances, 9 / 676)


def test_a_sample_is_within_its_errors_and_tells_its_seed():
    exact = battleship.odds(shots=LOG)
    sample = battleship.odds(shots=LOG, method="sample", trials=5000, seed=1)
    assert (exact.seed, exact.standard_errors, sample.layouts) == (None, None, 5000)
    assert (abs(sample.chances - exact.chances) <= 5 * sample.standard_errors + 0.002).all()
    fresh = battleship.odds(budget=1000, trials=50)
    assert fresh.method == "sample"
    assert np.array_equal(battleship.odds(method="sample", trials=50, seed=fresh.seed), fresh)


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "sea-battle-8", "sinkings": "plain"},
        {"method": "sample", "trials": 300},
        {"sampling": "sequential", "trials": 300},
        {"method": "density"},
        {"ship": 4, "axes": "A,0"},
    ],
)
def test_odds_and_heat_maps_are_those_of_the_command(command, tmp_path, options):
    log, picture = tmp_path / "game.log", tmp_path / "heat.svg"
    log.write_text("E5 miss\nD7 hit\n")
    flags = [f"--{name}={value}" for name, value in options.items()]
    answer = command("battleship", "odds", "--shots", log, "--seed=3", "--out", picture, *flags)
    odds = pickle.loads(pickle.dumps(battleship.odds(shots=log, seed=3, **options)))
    ours = [odds.method, odds.layouts, odds.cells.tolist(), list(map(str, odds.best))]
    assert ours == [answer[key] for key in ["method", "layouts", "cells", "best"]]
    assert odds.to_svg() == picture.read_text()
    assert "ship of 3" in odds.show(ship=3).to_svg()


def test_a_board_in_any_form(tmp_path):
    file = tmp_path / "board.txt"
    file.write_text("\n".join(BOARD))
    symbols = np.array([list(row) for row in BOARD])
    codes = np.array([[".-+#".index(mark) for mark in row] for row in BOARD])
    forms = [file, str(file), "\n".join(BOARD), symbols, symbols.astype("S1"), symbols.tolist()]
    forms += [codes.tolist(), np.asfortranarray(codes), codes.astype("f2"), codes.astype(">u2")]
    positions = {Position(form, fleet=FLEET) for form in forms}
    assert positions == {Position(BOARD, fleet=FLEET)}
    position = positions.pop()
    assert (position.rules.size, str(position).split()) == ((5, 4), BOARD)
    assert np.array_equal(position, codes)
    assert Position("..+..", fleet=[2]).rules.size == (5, 1)


def test_shots_in_any_form(tmp_path):
    position = Position(shots=LOG, rules="russian")
    assert position.shots[4] == Shot(Square(4, 3), "sunk", 3) == ((4, 3), "sunk", 3)
    assert list(map(str, position.shots)) == LOG
    pairs = [(np.array(shot.square), str(shot).split(" ", 1)[1]) for shot in position.shots]
    for form in ["\n".join(LOG), position.shots, pairs, iter(LOG), np.array(LOG)]:
        assert Position(shots=form, rules=Rules("russian")) == position
    start = Position(shots=LOG[0], rules="russian")
    assert Position(start, shots="\n".join(LOG[1:])) == start.after(*LOG[1:]) == position
    position.save_shots(tmp_path / "game.log")
    assert Position(shots=tmp_path / "game.log") == position
    with pytest.warns(UserWarning, match="board"):
        Position(BOARD).save_shots(tmp_path / "game.log")


@pytest.mark.parametrize(("ruler", "best"), [("A B C D E", "D2"), ("А Б В Г Д", "Г2")])
def test_a_board_is_answered_in_its_own_labels(command, tmp_path, ruler, best):
    board, log, letters = tmp_path / "board.txt", tmp_path / "game.log", ruler.split()
    board.write_text(f"  {ruler}\n1 . . O . .\n2 . X X . .\n3 . . . . .\n", "utf-8")
    shots = [f"{letters[0]}2 miss", f"3{letters[4]} miss"]
    log.write_text("\n".join(shots), "utf-8")
    bare = battleship.odds(["..-..", "-++..", "....-"], fleet=[3, 2])
    told = command("battleship", "odds", board, "--shots", log, "--fleet=3,2")
    for form in log, shots, [((0, 1), "miss"), ((4, 2), "miss")]:
        odds = battleship.odds(board, shots=form, rules=Rules(size=(5, 3), fleet=[3, 2]))
        odds = pickle.loads(pickle.dumps(odds))
        assert list(map(str, odds.best)) == told["best"] == [best]
        assert odds.best == bare.best and np.array_equal(odds, bare)
    position = odds.position
    assert odds.chance(best) == bare.chance("B4")
    assert str(battleship.advise(position, shooter="likeliest").square) == best
    assert str(position.shots[1]) == f"{letters[4]}3 miss"
    for text in str(position), str(position).splitlines():
        again = Position(text, fleet=[3, 2])
        assert again.rules == position.rules and np.array_equal(again, position)
    assert Position(position, shots=f"{best} sunk cruiser") == position.after(((3, 1), "sunk", 3))
    assert str(Position(position, axes="1,A").shots[1]) == "C5 miss"
    (change,), *_ = position.after(f"{letters[4]}1 sunk 3").diagnose().mends
    assert (change.square, str(change.square)) == ((4, 0), f"{letters[4]}1")


def test_games_are_played_in_the_players_axes():
    game = Game(fleet=[2], ships=["D2-D3"], axes="A,1")
    assert game.ships == Game(fleet=[2], ships=game.ships).ships == (((3, 1), (3, 2)),)
    assert [str(game.fire(square)) for square in ["2d", (3, 2)]] == ["D2 hit", "D3 sunk 2"]
    shot, _ = Duel(axes="А,1").fire("К1")
    assert (shot.square, str(shot.square)) == ((9, 0), "К1")


def test_a_damaged_pickle_is_an_error():
    game = Game(fleet=[2], ships="A1-A2")
    game.fire("C1")
    with pytest.raises(gridwise.InputError, match="not that of the ships"):
        pickle.loads(pickle.dumps(game).replace(b"C1 miss", b"A1 miss"))


def test_a_position_never_changes():
    before = Position(BOARD, fleet=FLEET, shots=["A1 miss"])
    after = before.after("B3 hit")
    assert (len(before.shots), after.marks[1, 2], after.undone()) == (1, Mark.HIT, before)
    assert after.fixed("A1 hit") == Position(BOARD, fleet=FLEET, shots=["A1 hit", "B3 hit"])
    assert pickle.loads(pickle.dumps(after)) == after != before


def test_rules():
    rules = Rules("russian", size=np.array([9, 8]), sinkings="plain")
    assert (rules.size, rules.touching, len(rules.fleet)) == ((9, 8), "none", 10)
    assert Rules(rules, size=(10, 10), sinkings="length") == Rules("russian")
    assert pickle.loads(pickle.dumps(rules)) == rules
    assert Game(fleet=[2], ships=["A1-A2"], named_hits=True).fire("A1") == ((0, 0), "hit", 2)


def test_no_answer_and_giving_up_differ():
    for ask in [battleship.odds, battleship.advise]:
        with pytest.raises(battleship.ImpossibleError, match=r"A1 \(shot 1\) from hit") as caught:
            ask(shots=["A1 hit", "A2 miss", "B1 miss"])
        assert not isinstance(caught.value, gridwise.GaveUpError | ValueError)
    diagnosis = pickle.loads(pickle.dumps(caught.value)).diagnosis
    assert (diagnosis.cause, diagnosis.complete, len(diagnosis.mends)) == ("marks", True, 3)
    for (change,) in diagnosis.mends:
        assert diagnosis.position.fixed((change.square, change.after)).diagnose() is None
    assert "in doubt" in diagnosis.to_svg()
    assert Position(size=(3, 3)).diagnose().cause == "fleet"
    for hide in [Game, Duel, battleship.arena]:
        with pytest.raises(battleship.ImpossibleError):
            hide(size=(3, 3))
    with pytest.raises(gridwise.GaveUpError, match=r'budget=.* method="sample"'):
        battleship.odds(method="exact", budget=10)
    with pytest.raises(gridwise.GaveUpError, match=r"more with time_limit=$"):
        battleship.odds(time_limit=0)
    with pytest.raises(gridwise.GaveUpError):
        battleship.arena("random", budget=10)


def test_a_game_answers_truly_and_advice_is_that_of_the_command():
    game = Game(seed=1)
    left = [set(ship) for ship in game.ships]
    assert sorted(map(len, left)) == [2, 3, 3, 4, 5]
    while not game.is_over:
        shot = game.fire(battleship.advise(game.position, seed=5).square)
        struck = [index for index, ship in enumerate(left) if shot.square in ship]
        assert (shot.answer != "miss") == bool(struck)
        for index in struck:
            left[index].remove(shot.square)
            assert shot[1:] == (("hit", None) if left[index] else ("sunk", len(game.ships[index])))
    shots = list(map(str, game.position.shots))
    answers = [shot.split(" ", 1)[1] for shot in shots]
    told = dialogue("advise", "--seed=5", "--layouts=uniform", lines=answers)
    assert told == {"status": "won", "seed": 5, "shots": shots}
    for move in [lambda: game.fire("A1"), lambda: battleship.advise(game.position)]:
        with pytest.raises(gridwise.InputError, match="over"):
            move()


def test_advice_knows_its_chance():
    advice = battleship.advise(shots=LOG, shooter="likeliest")
    chances = battleship.odds(shots=LOG).chances
    assert advice.chance == chances[advice.square.y, advice.square.x] == chances[chances < 1].max()
    assert "suggested" in pickle.loads(pickle.dumps(advice)).to_svg()


def test_a_copied_game_goes_its_own_way():
    game = Game(layouts="edges", seed=2)
    game.fire((0, 0))
    for twin in copy.deepcopy(game), copy.copy(game):
        assert (twin.ships, twin.position, twin.seed) == (game.ships, game.position, 2)
        twin.fire("B1")
    assert len(game.position.shots) == 1
    assert Game(ships=game.ships).ships == game.ships


@pytest.mark.parametrize("ships", [None, "A1-A5,C1-C4,E1-G1,J8-J10,E9-F9"])
def test_a_duel_is_that_of_the_command(ships):
    duel = Duel(shooter="hunt", seed=4, ships=ships)
    while not duel.winner:
        duel.fire(first_unknown(duel.position))
        duel = pickle.loads(pickle.dumps(duel))
    flags = ["--shooter=hunt", "--seed=4", *([f"--ships={ships}"] if ships else [])]
    assert dialogue("play", *flags, lines=[str(shot.square) for shot in duel.position.shots]) == {
        "seed": 4,
        "winner": duel.winner,
        "player": list(map(str, duel.position.shots)),
        "computer": list(map(str, duel.computer.shots)),
    }
    for thing in [duel, duel.position, Game()]:
        assert thing._repr_png_().startswith(b"\x89PNG")


def test_the_arena_is_that_of_the_command(command, tmp_path):
    flags = ["--shooter=hunt,champion", "--games=40", "--seed=2", "--layouts=edges"]
    answer = command("battleship", "arena", *flags, "--out", tmp_path / "shots.svg")
    standings = battleship.arena(["hunt", "champion"], games=40, seed=2, layouts="edges", threads=3)
    standings = pickle.loads(pickle.dumps(standings))
    for theirs in answer["shooters"]:
        ours = standings[theirs["name"]]
        assert ours.games_by_shots.tolist() == theirs["games_by_shots"]
        for key in ["mean", "standard_error", "median", "best", "worst"]:
            assert getattr(ours, key) == theirs[key]
        assert f"{ours.mean:.2f}" in str(standings)
    assert standings.to_svg() == (tmp_path / "shots.svg").read_text()


def test_a_function_plays_in_the_arena():
    # Firing along a strip of 10 ends at the ship's far end: anywhere from 3 to 10, evenly.
    scores = battleship.arena(first_unknown, games=400, size=(10, 1), fleet=[3], seed=1)
    scores = scores["first_unknown"]
    assert (scores.best, scores.worst) == (3, 10)
    assert abs(scores.mean - 6.5) < 4 * scores.standard_error
    calls = []
    with pytest.raises(ZeroDivisionError):
        battleship.arena(lambda position: calls.append(position) or 1 / 0)
    assert calls == [Position()]
    with pytest.raises(gridwise.InputError, match="A1 was already fired at"):
        battleship.arena({"stubborn": lambda _: "A1"})


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Position([[0.0, np.nan]]), ValueError, "NaN"),
        (lambda: Position([[0, 4]]), ValueError, "from 0 to 3"),
        (lambda: Position([0, 1]), ValueError, "dimensions"),
        (lambda: Position(np.zeros((27, 3))), ValueError, "26"),
        (lambda: Position(np.zeros((0, 3))), ValueError, "no rows"),
        (lambda: Position(np.zeros((3, 3), complex)), TypeError, "complex"),
        (lambda: Position(["..", "..."]), ValueError, "squares"),
        (lambda: Position(["..", ".q"]), ValueError, "marks"),
        (lambda: Position(["xray", "...."]), ValueError, "marks"),
        (lambda: Position(BOARD, size=(4, 5)), ValueError, "5x4"),
        (lambda: Position("missing.txt"), FileNotFoundError, "missing.txt"),
        (lambda: Position(shots=["K1 miss"]), ValueError, "off the"),
        (lambda: Position(shots=["A1 splash"]), ValueError, "not an answer"),
        (lambda: Position(shots=["A1 hit", "A1 hit"]), ValueError, "already"),
        (lambda: Position(shots=[(1, 2)]), TypeError, "a shot"),
        (lambda: Position(shots=5), TypeError, "shots"),
        (lambda: Position().undone(), ValueError, "no shot"),
        (lambda: Position().fixed("A1 hit"), ValueError, "not fired"),
        (lambda: Rules("modern"), ValueError, "classic"),
        (lambda: Rules(size=(27, 1)), ValueError, "26"),
        (lambda: Rules(fleet=[]), ValueError, "fleet"),
        (lambda: Rules(fleet=5), TypeError, "fleet"),
        (lambda: Rules(fleet=[2.5]), TypeError, "fleet: expected an integer"),
        (lambda: Rules(touching=False), TypeError, "touching"),
        (lambda: battleship.odds(trails=5), TypeError, "trails"),
        (lambda: battleship.odds(trials=0), ValueError, "trials"),
        (lambda: battleship.odds(method="guess"), ValueError, "exact"),
        (lambda: battleship.odds(method="density").chances, ValueError, "windows"),
        (lambda: battleship.odds().chance("K1"), ValueError, "off the"),
        (lambda: battleship.odds().show(ship=6), ValueError, "length 6"),
        (lambda: battleship.advise(shooter="oracle"), ValueError, "champion"),
        (lambda: battleship.arena("oracle"), ValueError, "champion"),
        (lambda: battleship.arena([lambda _: 0, lambda _: 1]), ValueError, "same name"),
        (lambda: battleship.arena(lambda _: None), TypeError, "a square"),
        (lambda: Game().fire((-1, 0)), ValueError, "-1,0 is off the board"),
        (lambda: Game(ships=["A1-A5"]), ValueError, "fleet"),
        (lambda: Game(fleet=[3], ships=[["A1", "B2", "A3"]]), ValueError, "not a ship"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_long_calls_stop_on_ctrl_c(interrupt):
    interrupt(lambda: battleship.odds(method="sample", trials=10**12, budget=2**62))
    interrupt(lambda: battleship.arena("density", games=10**7))
    interrupt(lambda: battleship.arena("likeliest", size=(16, 16), touching="none"))
    interrupt(lambda: battleship.arena(first_unknown, games=10**7))


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_workers(start):
    position = Position(shots=LOG)
    odds, standings = battleship.odds(position), battleship.arena("hunt", games=20, seed=1)
    with multiprocessing.get_context(start).Pool(1) as pool:
        assert np.array_equal(pool.apply(battleship.odds, (position,)), odds)
        theirs = pool.apply(battleship.arena, ("hunt",), {"games": 20, "seed": 1})
    assert str(theirs) == str(standings)
