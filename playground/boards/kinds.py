"""The types that the files of this folder share."""

import os
from typing import Any, TypeAlias

import networkx as nx

Cell: TypeAlias = Any  # Whatever networkx takes for a node: mostly text, or a pair of numbers.
Graph: TypeAlias = "nx.Graph[Cell]"
BoardSource: TypeAlias = "str | os.PathLike[str] | Graph"  # A bundled name, a file or a graph.
