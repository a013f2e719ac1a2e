"""A throwaway data folder and database for the benchmarks of the web app."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.test.utils import setup_databases, teardown_databases


@contextmanager
def throwaway_database(postgres_url: str) -> Iterator[None]:
    """Sets Django up, on SQLite if the URL is empty."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="termreview.settings", TERMREVIEW_DATA=folder, DATABASE_URL=postgres_url
        )
        if not postgres_url:
            # A file, which a server can open too.
            database = settings.DATABASES["default"]
            database["TEST"] = {"NAME": database["NAME"]}
        django.setup()
        databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
        try:
            yield
        finally:
            teardown_databases(databases, verbosity=0)
