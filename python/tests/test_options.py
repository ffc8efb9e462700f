"""Every option of the command is a keyword in Python, with the same default."""

import inspect
import re
from collections import defaultdict
from pathlib import Path

import pytest

from gridwise import battleship, grid, halite, level, path, wfc

SURFACE = Path(__file__).parents[2] / "crates/cli/tests/cli/surface.txt"

GROUND = [path.PathMap, path.Graph.load, path.Unit]
CALLS = {
    "grid show": [grid.Map, grid.Map.costs],
    "grid neighbors": [grid.Map, grid.Map.costs, grid.Map.neighbors],
    "grid window": [grid.Map, grid.Map.terrain, grid.Map.window],
    "grid convert": [grid.Map, grid.Map.save],
    "wfc generate": [wfc.generate],
    "wfc inspect": [wfc.Source, wfc.Source.show],
    "wfc batch": [wfc.batch],
    "level sketch": [level.sketch, wfc.Source],
    "level inspect": [grid.Map, level.inspect],
    "level furnish": [grid.Map, level.furnish],
    "path find": [*GROUND, path.PathMap.find],
    "path field": [*GROUND, path.PathMap.field],
    "path sight": GROUND,
    "path view": [*GROUND, path.PathMap.view],
    "path steps": GROUND,
    "path cut": [*GROUND, path.PathMap.would_cut],
    "path crowd": [*GROUND, path.PathMap.plan],
    "path verify": [*GROUND, path.PathMap.verify],
    "path scen": [path.Scenario.load, path.Scenario.run],
    "battleship odds": [battleship.odds],
    "battleship advise": [battleship.advise],
    "battleship play": [battleship.Duel],
    "battleship hide": [battleship.hide],
    "battleship arena": [battleship.arena],
    "halite play": [halite.play],
    "halite show": [halite.Replay.show, halite.Replay.save],
    "halite observe": [halite.State.observe, halite.Replay.show],
    "halite feed": [halite.feed],
    "halite tournament": [halite.tournament],
    "halite dataset": [halite.make_dataset],
}
MORE_KEYWORDS = {
    "controls": wfc.Controls,
    "changes": battleship._rules.RuleChanges,
    "beliefs": battleship._memory.Beliefs,
}
RENAMED = {"constants_file": "constants", "unit_size": "size", "at": "cell", "tile": "tiles"}

# The ends of a query are its arguments, and a `Graph` is a class of its own.
ARGUMENTS = {"from", "to", "to_value", "graph"}
# A result saves and prints itself.
OUTPUT = {"out", "picture", "save", "plain", "verbosity", "version", "print_constants"}
OUTPUT |= {"no_compression", "no_logs", "no_replay", "replay_directory", "results_as_json"}


def flags():
    """For each command, each flag's keyword and default."""
    found = defaultdict(dict)
    for line in SURFACE.read_text().splitlines():
        if flag := re.match(r"gridwise (\w+ \w+) --([\w-]+)", line):
            default = re.search(r"; default (\S+)$", line)
            found[flag[1]][flag[2].replace("-", "_")] = default and default[1]
    return found


def keywords(calls):
    found = {}
    for call in calls:
        for name, parameter in inspect.signature(call).parameters.items():
            if parameter.kind == parameter.VAR_KEYWORD:
                found |= dict.fromkeys(MORE_KEYWORDS[name].__annotations__)
            else:
                found[name] = None if parameter.default is parameter.empty else parameter.default
    return found


@pytest.mark.parametrize(("command", "defaults"), flags().items())
def test_each_flag_is_a_keyword(command, defaults):
    known = keywords(CALLS[command])
    for flag in defaults.keys() - ARGUMENTS - OUTPUT:
        name = flag if flag in known else RENAMED.get(flag, flag)
        assert name in known
        # `None` leaves the default to the request's one declaration.
        if known[name] is not None and defaults[flag] not in (None, "all"):
            assert known[name] == type(known[name])(defaults[flag]), name
