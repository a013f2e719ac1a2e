"""The product's settings, on a throwaway data folder. TEST_ON=team swaps in PostgreSQL and Redis."""

import atexit
import os
import shutil
import tempfile

from tests.fixtures.services import Postgres, Redis

# The tests never touch a database, broker or folder that the shell happens to name for real work.
for name in ("DATABASE_URL", "CELERY_BROKER_URL", "TERMREVIEW_URL"):
    os.environ.pop(name, None)
os.environ["TERMREVIEW_DATA"] = tempfile.mkdtemp(prefix="termreview-tests-")
atexit.register(shutil.rmtree, os.environ["TERMREVIEW_DATA"], ignore_errors=True)

if os.environ.get("TEST_ON") == "team":
    postgres, redis = Postgres(), Redis()
    atexit.register(postgres.remove)
    atexit.register(redis.stop)
    os.environ.update(DATABASE_URL=postgres.new_database("termreview"), CELERY_BROKER_URL=redis.url)

from termreview.settings import *  # noqa: E402, F403
from termreview.settings import DATA_DIR, SQLITE  # noqa: E402

# A file, so that real servers and workers can open the same database.
SQLITE["TEST"] = {"NAME": DATA_DIR / "termreview.sqlite3"}
