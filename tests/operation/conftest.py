import sys

import pytest

from tests.fixtures import services
from tests.operation.site import Site


@pytest.fixture(scope="session")
def team_services():
    if not services.are_installed():
        pytest.skip("needs PostgreSQL and Redis")
    postgres, redis = services.Postgres(), services.Redis()
    yield postgres, redis
    postgres.remove()
    redis.stop()


@pytest.fixture(scope="module")
def new_site(request, tmp_path_factory):
    """Makes an installation for a "laptop" (SQLite, embedded broker) or a "team" (PostgreSQL, Redis)."""
    if sys.platform != "linux":
        pytest.skip("needs Linux")
    sites = []

    def make(kind):
        backing = request.getfixturevalue("team_services") if kind == "team" else ()
        sites.append(Site(tmp_path_factory.mktemp(kind), *backing))
        return sites[-1]

    yield make
    for site in sites:
        site.stop()


@pytest.fixture(scope="module", params=["laptop", "team"])
def site(request, new_site):
    site = new_site(request.param).start()
    yield site
    site.stop()
