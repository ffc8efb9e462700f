"""A graph that is searched."""

from __future__ import annotations

import numbers
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwise._errors import InputError
from gridwise._native.path import Ground
from gridwise._options import FilePath, Keywords
from gridwise.path._search import Searchable
from gridwise.path._source import GraphSource

Nodes: TypeAlias = Hashable | list[Any] | set[Any] | NDArray[Any]


class Graph(Searchable[Nodes, GraphSource]):
    """Nodes of any hashable names, joined by edges. Several nodes are a list, a set or an array.

    Args:
        edges: Each is `(node, node)`, which costs 1, or `(node, node, cost)`.
        directed: Every edge leads only from its first node to its second.
        nodes: Nodes that come first in `nodes`, whether or not they have edges.
    """

    def __init__(
        self,
        edges: Iterable[Sequence[Any]] | NDArray[Any],
        *,
        directed: bool = False,
        nodes: Iterable[Hashable] = (),
    ) -> None:
        if isinstance(edges, Mapping):
            raise TypeError("edges must be a list of (node, node, cost), not a mapping")
        ids = {node: index for index, node in enumerate(dict.fromkeys(nodes))}
        links = []
        for edge in edges.tolist() if isinstance(edges, np.ndarray) else edges:
            first, second, cost = _parts(edge)
            ends = ids.setdefault(first, len(ids)), ids.setdefault(second, len(ids))
            links.append((*ends, cost))
        if not ids:
            raise InputError("a graph needs at least one node")
        self._native = Ground.of_graph(len(ids), links, bool(directed))
        self._source, self._edge_count = GraphSource(ids), len(links)

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        directed: bool = False,
        labels: str | None = None,
        cost_column: str | None = None,
    ) -> Graph:
        """Read a list of edges, a line each: `FROM TO COST`, or `FROM -> TO COST` for one way.

        Args:
            directed: Every edge leads only from its first node to its second.
            labels: `"columns"` or `"none"`, if the first row could be headings or an edge.
            cost_column: The heading of the costs, or `"none"` if every edge costs 1.
        """
        graph = cls.__new__(cls)
        options: Keywords = {"directed": directed, "cost_column": cost_column}
        graph._native, names, graph._edge_count = Ground.load_graph(
            path, {"labels": labels}, options
        )
        graph._source = GraphSource({name: index for index, name in enumerate(names)})
        return graph

    @property
    def nodes(self) -> NDArray[Any]:
        """A new array of the nodes, in the order of first mention, which is that of a field."""
        return self._source.names.copy()

    def __repr__(self) -> str:
        return f"<Graph of {len(self._source.ids):,} nodes, {self._edge_count:,} edges>"


def _parts(edge: Any) -> tuple[Hashable, Hashable, float]:
    wanted = "an edge is (node, node) or (node, node, cost)"
    if isinstance(edge, str) or not isinstance(edge, Sequence | np.ndarray):
        raise TypeError(f"{wanted}, not {edge!r}")
    if len(edge) not in (2, 3):
        raise InputError(f"{wanted}, not {edge!r}")
    cost = edge[2] if len(edge) == 3 else 1
    if not isinstance(cost, numbers.Real):
        raise TypeError(f"the cost of the edge {edge!r} must be a number")
    if not 0 <= float(cost) <= 1e100:
        raise InputError(f"the cost of the edge {edge!r} must be from 0 to 1e100")
    return edge[0], edge[1], float(cost)
