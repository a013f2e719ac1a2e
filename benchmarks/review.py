"""How fast a team can review a large project, on a real server, in Chromium, while an extraction runs.

    python -m benchmarks.review [--candidates 200000] [--reviewers 10] [--decided 10000] [--postgres URL]

The terms are random combinations of real words. The data goes to a throwaway folder, and on PostgreSQL
to a throwaway database beside the one named.
"""

import argparse
from importlib import import_module

from benchmarks.database import throwaway_database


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
    with throwaway_database(options.postgres):
        # Models can be imported only once Django is set up.
        import_module("benchmarks.review_team").measure(options)


if __name__ == "__main__":
    main()
