"""The measurements of `benchmarks.review`. One reviewer is Chromium, and the others send what it would."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html import unescape
from typing import Any
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import numpy as np
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from playwright.sync_api import sync_playwright

from benchmarks.review_project import large_project
from termreview.glossary.models import Report
from termreview.jobs import services
from termreview.jobs.models import Job
from termreview.projects.models import Upload
from termreview.review.models import Action
from termreview.runs.models import Run
from termreview.runs.services import extract_unread

CSRF = "a" * 32
REPEATS = 3
PAGES = [
    "",
    "review/",
    "review/candidates/",
    "review/candidates/?search=e&sort=source&status=open&page=900",
    "review/candidates/?part_of_speech=noun&sort=-frequency",
    "review/concordance/?source=tion",
    "review/concordance/?source=e&target=e",
    "review/disagreements/",
    "glossary/",
    "glossary/?search=e&page=50",
    "glossary/export/?format=tbx",
    "glossary/export/?format=csv&content=candidates&language=en",
    "glossary/consistency/",
]
# From the key press to the frame after the one that shows another card.
WATCH_NEXT_CARD = """() => {
    window.wait = new Promise((done) => addEventListener("keydown", (event) => {
        const before = document.querySelector(".term-card");
        const check = () => [before, null].includes(document.querySelector(".term-card"))
            ? requestAnimationFrame(check) : setTimeout(() => done(performance.now() - event.timeStamp));
        requestAnimationFrame(check);
    }, {once: true, capture: true}));
}"""


class Visitor:
    def __init__(self, base: str, user: User) -> None:
        client = Client()
        client.force_login(user)
        self.base, self.user = base, user
        self.session = client.cookies[settings.SESSION_COOKIE_NAME].value

    def fetch(self, path: str, message: object = None) -> tuple[float, bytes]:
        """The milliseconds that a request took, and its answer. An error status raises."""
        headers = {
            "Cookie": f"{settings.SESSION_COOKIE_NAME}={self.session}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
        }
        body = None if message is None else json.dumps(message).encode()
        started = time.perf_counter()
        with build_opener(ProxyHandler({})).open(Request(self.base + path, body, headers)) as reply:
            answer = reply.read()
        return 1000 * (time.perf_counter() - started), answer

    def review(self, options: Namespace, delay: float) -> list[float]:
        time.sleep(delay)
        hand: list[str] = []
        times = []
        for number in range(options.cards + 1):
            entries = [answer_to(hand.pop(0), accept=number % 2 == 0)] if hand else []
            message = {
                "owner": str(self.user.pk),
                "entries": entries,
                "holding": [read("key", card) for card in hand],
            }
            took, reply = self.fetch("review/sync/", message)
            hand += json.loads(reply)["cards"]
            times.append(took)
            time.sleep(max(options.pace - took / 1000, 0))
        return times[1:]

    def review_in_browser(self, options: Namespace) -> list[float]:
        times = []
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.context.add_cookies(
                [{"name": settings.SESSION_COOKIE_NAME, "value": self.session, "url": self.base}]
            )
            page.goto(self.base + "review/")
            page.wait_for_selector("#headword")
            for number in range(options.cards):
                time.sleep(options.pace)
                page.evaluate(WATCH_NEXT_CARD)
                page.keyboard.press("n" if number % 2 else "Enter")
                times.append(page.evaluate("window.wait"))
            page.wait_for_selector("#saving[data-state=saved]")
        return times


def read(name: str, card: str) -> str:
    return unescape(re.findall(f'data-{name}="(.*?)"', card)[0])


def answer_to(card: str, accept: bool) -> dict[str, Any]:
    choices = [
        {"key": unescape(key), "target": unescape(target), "outcome": "passed" if number else "preferred"}
        for number, (key, target) in enumerate(re.findall('data-key="([^"]*)" data-target="([^"]*)"', card))
    ]
    kind = "answer" if accept else "not_a_term"
    return {
        "token": uuid4().hex,
        "kind": kind,
        "key": read("key", card),
        "source": read("source", card),
        "choices": choices,
    }


@contextmanager
def server() -> Iterator[str]:
    url = os.environ["DATABASE_URL"]
    database = url and urlsplit(url)._replace(path=f"/{connection.settings_dict['NAME']}").geturl()
    command = [sys.executable, "-m", "termreview", "serve", "--port", "0"]
    with subprocess.Popen(
        command, env=os.environ | {"DATABASE_URL": database}, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield next(
                found[1] for line in process.stdout or () if (found := re.search(r"running at (\S+)/", line))
            )
        finally:
            process.terminate()


def wait_for(job: Job) -> None:
    while job.is_active:
        time.sleep(0.2)
        job.refresh_from_db()
    if not job.is_done:
        raise SystemExit(f"{job} did not finish: {job.error}")


def start_extraction(upload: Upload, admin: User) -> Run:
    services.start(upload)
    wait_for(upload)
    extract_unread(project=upload.project, user=admin)
    return upload.project.runs.get()


def measure(options: Namespace) -> None:
    admin = User.objects.create(username="admin", is_superuser=True)
    run, upload = large_project(admin, options.candidates, options.decided)
    users = [
        User.objects.create(username=f"reviewer{n}", is_superuser=True) for n in range(options.reviewers)
    ]
    with server() as url:
        first, *others = team = [Visitor(f"{url}/projects/{run.project_id}/", user) for user in users]
        first.fetch("glossary/consistency/check/", {})
        wait_for(report := Report.objects.get())
        print(
            f"Consistency report, in a worker: {(report.heartbeat - report.created_at).total_seconds():.1f} s"
        )
        print(f"{'Page':<64}first ms  then ms")
        for path in PAGES:
            cold, *warm = (first.fetch(path)[0] for _ in range(REPEATS + 1))
            print(f"/{path:<63}{cold:8.0f} {np.median(warm):8.0f}")
        extraction = None if options.idle else start_extraction(upload, admin)
        with ThreadPoolExecutor(len(team)) as pool:
            saves = pool.map(
                lambda n: others[n].review(options, n * options.pace / len(others)), range(len(others))
            )
            presses = first.review_in_browser(options)
        for name, times in (
            ("Key press to next card", presses),
            ("Save and deal, behind it", np.ravel(list(saves))),
        ):
            print(
                f"{name}: median {np.median(times):.0f} ms, 95th percentile {np.percentile(times, 95):.0f} ms"
            )
        stored = Action.objects.filter(place=Action.Place.CARD).count()
        print(f"Stored {stored} of {options.cards * len(team)} decisions.")
        if extraction:
            extraction.refresh_from_db()
            print(f"Extraction at the end: {extraction.state}, {extraction.progress:.0%}. {extraction.error}")
