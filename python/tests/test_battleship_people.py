"""Beliefs, memory, hiding and Salvo."""

import pickle

import pytest

import gridwise
from gridwise import battleship

FLEET = "A1-A5,C1-C4,E1-G1,J8-J10,E9-F9"


def test_weights_give_the_odds_that_follow_by_hand():
    odds = battleship.odds("...", fleet=[2], weight={"A1-A2": 3})
    assert odds.weighted
    assert odds.chances.tolist() == [[0.75, 1.0, 0.25]]
    assert battleship.odds("...", fleet=[1, 1], spacing=8).chances.tolist() == [[0.9, 0.2, 0.9]]


def test_a_memory_learns_from_won_games_and_keeps_its_file(tmp_path):
    memory, shots = battleship.Memory(tmp_path / "anna.txt"), []
    for seed in range(3):
        game = battleship.Game(ships=FLEET)
        while not game.is_over:
            game.fire(battleship.advise(game.position, memory=memory, seed=seed).square)
        memory.learn(game.position)
        shots.append(len(game.position.shots))
    assert shots[0] > 30
    assert shots[2] == 17
    assert battleship.Memory(tmp_path / "anna.txt").fleets == (FLEET,) * 3
    assert pickle.loads(pickle.dumps(memory)).fleets == memory.fleets
    assert battleship.advise(memory=tmp_path / "anna.txt").chance > 0.5
    assert battleship.arena("hunt", fleets=tmp_path / "anna.txt", games=2)["hunt"].best >= 17
    with pytest.raises(gridwise.InputError, match="another board"):
        battleship.odds(rules="russian", memory=memory)
    memory.forget()
    assert battleship.Memory(tmp_path / "anna.txt").fleets == ()


def test_a_duel_in_salvos_is_remembered():
    memory = battleship.Memory()
    duel = battleship.Duel("salvo", ships=FLEET, memory=memory, seed=1)
    squares = iter([(x, y) for y in range(10) for x in range(10)])
    while not duel.winner:
        duel.fire_salvo([next(squares) for _ in range(duel.shots_due)])
    assert memory.fleets == (FLEET,)
    assert len(set(battleship.advise(rules="salvo").squares)) == 5


def test_a_hidden_fleet_is_rated_and_can_be_played():
    hiding = battleship.hide(seed=1, games=20)
    assert hiding.shooters["champion"].mean > hiding.shooters["champion"].usual
    assert len(battleship.Game(ships=hiding.ships).ships) == 5
    assert battleship.hide(ships=FLEET, games=1).ships == tuple(FLEET.split(","))
