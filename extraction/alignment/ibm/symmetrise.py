"""The three ways to combine the alignments of the two directions (Och and Ney, 2003; Koehn et al., 2005)."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from extraction.alignment.ibm.lattice import Array
from extraction.languages.text import Ints

NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


@dataclass(frozen=True)
class Directions:
    """Each method returns sorted rows of a source token and a target token, numbered through the corpus."""

    target_of: Ints
    source_of: Ints
    """For each token, its partner on the other side, or -1."""
    source_bounds: Ints

    def intersection(self) -> Array:
        links = _links(self.target_of)
        return links[self.source_of[links[:, 1]] == links[:, 0]]

    def union(self) -> Array:
        forward, backward = _links(self.target_of), _links(self.source_of)[:, ::-1]
        links = np.concatenate([forward, backward[self.target_of[backward[:, 0]] != backward[:, 1]]])
        return links[np.lexsort(links.T[::-1])]

    def grow_diag_final(self) -> Array:
        links = self.union()
        bounds = np.searchsorted(links[:, 0], self.source_bounds)
        return links[_grow(links, bounds, self.target_of, self.source_of)]


def _links(partners: Ints) -> Array:
    linked = np.flatnonzero(partners >= 0)
    return np.column_stack([linked, partners[linked]])


@njit(cache=True, nogil=True)
def _grow(links: Array, bounds: Array, target_of: Ints, source_of: Ints) -> Array:
    """Which links of the union to keep: the intersection, its neighbours, and then any for a free word."""
    kept = np.zeros(len(links), np.bool_)
    source_used, target_used = np.zeros(len(target_of), np.bool_), np.zeros(len(source_of), np.bool_)

    def keep(link: int) -> bool:
        source, target = links[link]
        if source_used[source] and target_used[target]:
            return False
        kept[link] = source_used[source] = target_used[target] = True
        return True

    for sentence in range(len(bounds) - 1):
        own = range(bounds[sentence], bounds[sentence + 1])
        position = {(links[link, 0], links[link, 1]): link for link in own}
        queue = [
            link
            for (source, target), link in position.items()
            if target_of[source] == target and source_of[target] == source
        ]
        for link in queue:
            keep(link)
        while queue:
            source, target = links[queue.pop(0)]
            for down, across in NEIGHBOURS:
                neighbour = (source + down, target + across)
                if neighbour in position and keep(position[neighbour]):
                    queue.append(position[neighbour])
        for link in own:
            keep(link)
    return kept
