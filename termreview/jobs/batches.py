"""Bulk changes in short transactions, so that on SQLite a reviewer's decision never waits long."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

BATCH_ROWS = 1_000


@contextmanager
def giving_way() -> Iterator[None]:
    """SQLite's writers poll for the lock instead of queueing, so leave it free for as long as it was held."""
    started = time.monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - started, 0.1))


def delete_in_batches(rows: QuerySet[Any]) -> None:
    while batch := list(rows.order_by().values_list("pk", flat=True)[:BATCH_ROWS]):
        with giving_way():
            rows.model._default_manager.filter(pk__in=batch).delete()


def insert_rows(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Plain SQL, because building model instances would take ten times as long as storing them."""
    quote = connection.ops.quote_name
    names, places = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})", rows)
