"""A whole installation in real processes, used over HTTP as a browser would, and watched through SQL."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from http.cookiejar import CookieJar
from itertools import count
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4

import psutil
import psycopg
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from tests.fixtures.live import ROOT, Process
from tests.fixtures.services import free_port, wait_until
from tests.fixtures.uploads import memory
from tests.fixtures.web import PASSWORD


class Site:
    def __init__(self, folder, postgres=None, redis=None):
        self.folder, self.postgres, self.redis, self.port = folder, postgres, redis, free_port()
        self.env = {
            "TERMREVIEW_DATA": str(folder / "data"),
            "TERMREVIEW_ENCODER": "off",
            "TERMREVIEW_JOB_SILENCE": "15",
            "DATABASE_URL": postgres.new_database(f"site_{self.port}") if postgres else "",
            "CELERY_BROKER_URL": redis.url if redis else "",
        }
        self.cookies = CookieJar()
        self.opener = build_opener(HTTPCookieProcessor(self.cookies), ProxyHandler({}))
        self.processes, self.numbers = [], count()

    def launch(self, *arguments, **env):
        log = self.folder / f"{arguments[0]}-{next(self.numbers)}.log"
        self.processes.append(Process(*arguments, log=log, env=self.env | env))
        return self.processes[-1]

    def command(self, *arguments):
        command = [sys.executable, ROOT / "manage.py", *arguments]
        return subprocess.run(command, env=os.environ | self.env, capture_output=True, text=True)

    def start(self, *arguments, **env):
        self.server = self.launch("serve", "--port", self.port, *arguments, **env)
        self.url = self.server.url
        if link := re.search(r"/setup/\S+", self.server.log.read_text()):
            self.get(link[0])
            self.post(link[0], username="admin", password1=PASSWORD, password2=PASSWORD)
        return self

    def stop(self):
        while self.processes:
            self.processes.pop().stop()

    def workers(self, queue=None):
        children = psutil.Process(self.server.popen.pid).children()
        return [child for child in children if is_alive(child) and queue in (None, *child.cmdline())]

    def get(self, path, body=None, headers=()):
        try:
            with self.opener.open(Request(self.url + path, body, dict(headers))) as response:
                response.text = response.read().decode()
        except HTTPError as error:
            response = error
            response.text = error.read().decode()
        return response

    def send(self, path, body, content_type):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        return self.get(path, body, {"Content-Type": content_type, "X-CSRFToken": token})

    def post(self, path, **fields):
        return self.send(path, encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT)

    def sql(self, statement):
        url = self.env["DATABASE_URL"]
        path = self.folder / "data/termreview.sqlite3"
        database = (
            psycopg.connect(url, autocommit=True)
            if url
            else sqlite3.connect(path, timeout=30, isolation_level=None)
        )
        with closing(database):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def let_time_pass(self):
        """As if every unfinished job had been silent for long."""
        for table in ("runs_run", "projects_upload"):
            self.sql(f"UPDATE {table} SET heartbeat = '2020-01-01 00:00:00'")

    def new_project(self, targets=("en",)):
        self.post(reverse("projects:create"), name="Brakes", source_language="fr", target_languages=targets)
        project = Project(self, self.sql("SELECT max(id) FROM projects_project")[0][0])
        project.upload(memory(("fr", *targets), stop=120))
        return project


class Project:
    def __init__(self, site, pk):
        self.site, self.pk = site, pk
        self.folder = site.folder / f"data/files/projects/{pk}"

    def path(self, name, *ids):
        return reverse(name, args=[self.pk, *ids])

    def overview(self):
        return self.site.get(self.path("runs:overview")).text

    def upload(self, file):
        self.site.post(self.path("projects:uploads"), source=file)
        unread = f"SELECT id FROM projects_upload WHERE project_id = {self.pk} AND state <> 'done'"
        wait_until(lambda: not self.site.sql(unread))

    def extract(self):
        assert self.site.post(self.path("runs:extract")).status == 200
        return self

    def runs(self, columns="state"):
        return self.site.sql(f"SELECT {columns} FROM runs_run WHERE project_id = {self.pk} ORDER BY id")

    def await_end(self):
        wait_until(lambda: not {state for (state,) in self.runs()} & {"queued", "running"})
        return [state for (state,) in self.runs()]

    def stored_candidates(self):
        return self.runs("(SELECT count(*) FROM runs_candidate WHERE run_id = runs_run.id)")

    def decide(self, term):
        """Whether the server acknowledged the decision."""
        entry = {"token": str(uuid4()), "kind": "not_a_term", "key": term, "source": term}
        message = json.dumps({"owner": "1", "entries": [entry], "holding": []})
        response = self.site.send(self.path("review:sync"), message.encode(), "application/json")
        return response.status == 200

    def decided(self):
        return {
            term
            for (term,) in self.site.sql(f"SELECT source FROM review_decision WHERE project_id = {self.pk}")
        }

    @contextmanager
    def slow_text(self):
        """Swaps the uploaded text for a pipe, so that a run waits in its first stage until it is fed."""
        path = next(self.folder.rglob("records-*"))
        real = path.rename(path.with_name("aside"))
        os.mkfifo(path)
        try:
            yield lambda: path.write_bytes(real.read_bytes())
        finally:
            real.replace(path)

    def await_stage(self, stage, attempt=0):
        wait_until(lambda: self.runs("stage, attempt")[-1] == (stage, attempt))

    def last_file_of_run(self):
        run, attempt = self.runs("id, attempt")[-1]
        path = self.folder / f"runs/{run}/{attempt}/v1/known-pairs.json"
        path.parent.mkdir(parents=True)
        return path


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
