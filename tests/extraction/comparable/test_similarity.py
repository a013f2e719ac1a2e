import numpy as np
import pytest
from scipy.sparse import csr_array

from extraction.arrays import unit_rows
from extraction.comparable.similarity import NEIGHBOURS, Space


@pytest.mark.parametrize("kind", [np.asarray, csr_array])
def test_neighbours_and_cosines_are_those_of_the_whole_matrix(kind):
    random = np.random.default_rng(0)
    source, target = (random.random((rows, 20)) * (random.random((rows, 20)) < 0.5) for rows in (30, 40))
    whole = unit_rows(source) @ unit_rows(target).T
    sources, targets = np.indices(whole.shape, np.int32).reshape(2, -1)

    space = Space(kind(source), kind(target))

    assert space.cosines(sources, targets) == pytest.approx(whole.ravel(), abs=1e-5)
    assert (space.forward.items == np.argsort(-whole)[:, :NEIGHBOURS]).all()
    assert (space.backward.items == np.argsort(-whole.T)[:, :NEIGHBOURS]).all()


def test_items_with_nothing_in_common_are_not_neighbours():
    space = Space(np.array([[1.0, 0], [0, 0]]), np.array([[0.0, 1], [2, 0], [1, 1]]))
    assert set(zip(*space.near_pairs(), strict=True)) == {(0, 1), (0, 2)}
    assert list(zip(*space.mutual_best(), strict=True)) == [(0, 1)]
