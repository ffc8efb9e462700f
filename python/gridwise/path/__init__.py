"""Optimal routes, movement ranges, flow fields, sight and crowds, on maps and graphs.

>>> from gridwise import path
>>> route = path.PathMap(["..#..", ".....", "..#.."]).find((0, 1), (4, 1))
>>> route.cost
4.0
"""

from gridwise.path._crowd import Crowd
from gridwise.path._field import Facing, Field
from gridwise.path._graph import Graph
from gridwise.path._map import PathMap
from gridwise.path._plan import Fault, Plan
from gridwise.path._results import Check, Route, Step, View
from gridwise.path._scenario import Scenario, ScenarioReport
from gridwise.path._unit import Unit

__all__ = [
    "Check",
    "Crowd",
    "Facing",
    "Fault",
    "Field",
    "Graph",
    "PathMap",
    "Plan",
    "Route",
    "Scenario",
    "ScenarioReport",
    "Step",
    "Unit",
    "View",
]
