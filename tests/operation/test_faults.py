"""Real faults in real processes, on both set-ups."""

import os
import resource
import signal
import sqlite3
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.fixtures.services import wait_until
from tests.fixtures.uploads import memory
from tests.operation.site import is_alive

READING, SAVING = "Reading the text", "Saving the candidates"


def kill_worker(site):
    (worker,) = wait_until(lambda: site.workers("extraction"))
    worker.kill()
    wait_until(lambda: not is_alive(worker))
    site.let_time_pass()


def assert_one_whole_run(project):
    assert project.await_end() == ["done"]
    assert project.stored_candidates() == project.runs("candidate_count") != [(0,)]
    assert len(list(project.folder.glob("runs/*/*"))) == 1


def test_a_run_outlives_workers_killed_while_reading_and_while_saving(site):
    project = site.new_project()
    with project.slow_text() as feed:
        project.extract().await_stage(READING)
        kill_worker(site)
        project.await_stage(READING, attempt=1)
        os.mkfifo(project.last_file_of_run())
        feed()
    project.await_stage(SAVING, attempt=1)
    assert "Under review" not in project.overview()
    kill_worker(site)
    assert_one_whole_run(project)


def test_a_long_extraction_holds_up_no_import_and_can_be_cancelled(site):
    project = site.new_project()
    with project.slow_text() as feed:
        project.extract().await_stage(READING)
        project.upload(memory(start=120, stop=150))
        site.post(project.path("runs:cancel", *project.runs("id")[0]))
        feed()
    assert project.extract().await_end() == ["cancelled", "done"]
    assert project.stored_candidates()[0] == (0,)


def test_a_job_delivered_twice_is_done_once(site):
    busy, project = site.new_project(), site.new_project()
    with busy.slow_text() as feed:
        busy.extract().await_stage(READING)
        project.extract()
        site.sql("UPDATE runs_run SET heartbeat = '2020-01-01 00:00:00' WHERE state = 'queued'")
        wait_until(
            lambda: project.runs("heartbeat > '2021-01-01'") == [(True,)]
        )  # The sweep has sent it again.
        feed()
    assert_one_whole_run(project)
    finished = project.runs("finished_at")
    assert site.new_project().extract().await_end() == ["done"]  # So the second message has been read.
    assert project.runs("finished_at") == finished


def test_a_run_outlives_a_broker_that_lost_its_messages(site):
    busy, project = site.new_project(), site.new_project()
    with busy.slow_text() as feed:
        busy.extract().await_stage(READING)
        if site.redis:
            site.redis.stop()
            assert site.get("/health").status == 503
        project.extract()
        if not site.redis:
            with closing(sqlite3.connect(site.folder / "data/broker.sqlite3", timeout=30)) as broker, broker:
                broker.execute("DELETE FROM kombu_message")
        feed()
    assert busy.await_end() == ["done"]  # With Redis still down, so that its acknowledgement is lost too.
    if site.redis:
        site.redis.start()
    site.let_time_pass()
    assert_one_whole_run(project)
    assert site.get("/health").status == 200


def test_a_full_disk_fails_the_run_with_its_reason_and_leaves_nothing(site):
    project = site.new_project()
    with project.slow_text() as feed:
        project.extract().await_stage(READING)
        project.last_file_of_run().symlink_to("/dev/full")
        feed()
    assert project.await_end() == ["failed"]
    assert "disk is full" in project.overview()
    assert list(project.folder.glob("runs/*/*")) == []
    site.post(project.path("runs:retry", *project.runs("id")[0]))
    assert_one_whole_run(project)


def test_a_decision_that_cannot_be_stored_is_not_acknowledged(site):
    project = site.new_project()
    project.extract().await_end()
    assert project.decide("before")
    if site.postgres:
        site.postgres.stop()
        assert not project.decide("during")
        site.postgres.start()
    else:
        usual = resource.prlimit(site.server.popen.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        assert not project.decide("during")
        resource.prlimit(site.server.popen.pid, resource.RLIMIT_FSIZE, usual)
    assert project.decide("after")
    assert project.decided() == {"before", "after"}
    project.upload(memory(start=120, stop=150))
    assert project.extract().await_end() == ["done", "done"]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_a_stopped_server_leaves_no_process_loses_no_decision_and_resumes(site, how):
    project = site.new_project()
    project.extract().await_end()
    project.upload(memory(start=120, stop=150))
    workers = site.workers()
    with project.slow_text():
        project.extract().await_stage(READING)
        assert project.decide("kept")
        site.server.stop(how)
        assert len(workers) == 3
        wait_until(lambda: not any(map(is_alive, workers)))
    if site.redis:  # Its workers might be elsewhere, so the job is resumed only after a silence.
        site.let_time_pass()
    site.start()
    assert (project.await_end(), project.decided()) == (["done", "done"], {"kept"})


class DroppedDownload(BaseHTTPRequestHandler):
    """A model hub whose line drops partway through every file."""

    def do_HEAD(self):
        self.send_response(200)
        for name, value in {"Content-Length": "1000", "ETag": '"abc"', "X-Repo-Commit": "0" * 40}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.server.downloads += 1
        self.do_HEAD()
        if self.server.downloads == 1:
            self.wfile.write(b"{" * 10)

    def log_message(self, *arguments):
        pass


def test_an_interrupted_download_leaves_no_half_model_and_the_run_goes_on(new_site, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), DroppedDownload) as hub:
        hub.downloads = 0
        Thread(target=hub.serve_forever, daemon=True).start()
        endpoint = f"http://127.0.0.1:{hub.server_port}"
        env = {
            "HF_ENDPOINT": endpoint,
            "HF_HUB_CACHE": str(tmp_path),
            "HF_HUB_OFFLINE": "0",
            "NO_PROXY": "127.0.0.1",
        }
        project = new_site("laptop").start(TERMREVIEW_ENCODER="tests/model", **env).new_project().extract()
        assert_one_whole_run(project)
        hub.shutdown()
    assert hub.downloads
    assert list(tmp_path.rglob("config.json")) == []
