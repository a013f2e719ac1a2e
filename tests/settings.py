"""The product's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["TERMREVIEW_DATA"] = tempfile.mkdtemp(prefix="termreview-tests-")
atexit.register(shutil.rmtree, os.environ["TERMREVIEW_DATA"], ignore_errors=True)
# The tests never touch a database or broker that the shell happens to name for real work.
for name in ("DATABASE_URL", "CELERY_BROKER_URL", "TERMREVIEW_URL"):
    os.environ[name] = os.environ.get(f"TEST_{name}", "")

from termreview.settings import *  # noqa: E402, F403
from termreview.settings import DATA_DIR, SQLITE  # noqa: E402

# A file, so that real servers and workers can open the same database.
SQLITE["TEST"] = {"NAME": DATA_DIR / "termreview.sqlite3"}
