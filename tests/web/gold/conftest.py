import pytest

from tests.fixtures.gold import store_gold_pairs


@pytest.fixture(autouse=True)
def _workers(inline_tasks):
    """Every evaluation and import is a job."""


@pytest.fixture
def gold_set(project):
    return store_gold_pairs(project)
