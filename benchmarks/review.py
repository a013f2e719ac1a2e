"""How fast a team can review a large project, on a real server, in Chromium, while an extraction runs.

    python -m benchmarks.review [--candidates 200000] [--reviewers 10] [--decided 10000] [--postgres URL]

The terms are random combinations of real words. The data goes to a throwaway folder, and on PostgreSQL
to a throwaway database beside the one named.
"""

import argparse
import os
import tempfile
from importlib import import_module

import django
from django.conf import settings
from django.test.utils import setup_databases, teardown_databases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--candidates", type=int, default=200_000)
    parser.add_argument("--reviewers", type=int, default=10)
    parser.add_argument("--decided", type=int, default=10_000, help="pairs that were judged beforehand")
    parser.add_argument("--cards", type=int, default=40, help="for each reviewer")
    parser.add_argument("--pace", type=float, default=2.0, help="seconds that a reviewer spends on a card")
    parser.add_argument("--idle", action="store_true", help="leave out the extraction")
    parser.add_argument("--postgres", default="", metavar="URL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="termreview.settings",
            TERMREVIEW_DATA=folder,
            DATABASE_URL=options.postgres,
        )
        if not options.postgres:
            # A file, which the server can open too.
            database = settings.DATABASES["default"]
            database["TEST"] = {"NAME": database["NAME"]}
        django.setup()
        databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
        try:
            # Models can be imported only once Django is set up.
            import_module("benchmarks.review_team").measure(options)
        finally:
            teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
