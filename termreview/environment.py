"""Reading settings from the environment. A malformed value stops the program with one sentence."""

import os
import secrets
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import available_timezones

import dj_database_url


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) == 0:
        raise SystemExit(f"{name} must be a whole number above 0, not “{value}”.")
    return int(value)


def origin(name: str) -> str:
    value = text(name).rstrip("/")
    parts = urlsplit(value)
    if value and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise SystemExit(f"{name} must be an address such as https://terms.example.org, not “{value}”.")
    return value


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    if value != "UTC" and value not in available_timezones():
        raise SystemExit(f"{name} must be a time zone such as Europe/Paris, not “{value}”.")
    return value


def database(name: str) -> dict[str, Any] | None:
    if not (url := text(name)):
        return None
    if not url.startswith(("postgres://", "postgresql://")):
        raise SystemExit(f"{name} must begin with postgresql://. Leave it unset to use SQLite.")
    try:
        return dict(dj_database_url.parse(url, conn_max_age=60, conn_health_checks=True))
    except ValueError:
        raise SystemExit(f"{name} is malformed. Percent-encode the password's special characters.") from None


def make_private_folder(path: Path) -> None:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def stored_secret(path: Path) -> str:
    """The secret in `path`, which is made on first use for its owner's eyes only."""
    if not path.exists() or not path.stat().st_size:
        make_private_folder(path.parent)
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
        path.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return path.read_text(encoding="ascii")
