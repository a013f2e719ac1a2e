from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.fixtures.web import PASSWORD

TABLES = ["projects_upload", "runs_run", "runs_candidate", "projects_membership", "auth_user"]


def contents(site):
    root = site.folder / "data/files"
    files = {
        path.relative_to(root): path.read_bytes()
        for path in root.glob("projects/*/uploads/**/*")
        if path.is_file()
    }
    return files, [site.sql(f"SELECT count(*) FROM {table}") for table in TABLES]


@pytest.fixture(scope="module")
def backed_up(site):
    """A backup that was made while decisions kept coming, and those that came before it began."""
    project = site.new_project()
    project.extract().await_end()
    assert project.decide("007")
    archive = site.folder / "backup.zip"
    with ThreadPoolExecutor() as pool:
        backup = pool.submit(site.command, "backup", archive)
        for number in count():
            assert project.decide(f"term {number}")
            if backup.done():
                break
    assert backup.result().returncode == 0, backup.result().stderr
    return project, archive


def test_a_backup_comes_back_whole_on_the_other_kind_of_database(site, backed_up, new_site):
    project, archive = backed_up
    other = new_site("laptop" if site.postgres else "team")
    other.env["CELERY_BROKER_URL"] = ""
    assert other.command("restore", archive).returncode == 0
    assert contents(other) == contents(site)
    other.start("--queues").get("/login/")
    other.post("/login/", username="admin", password=PASSWORD)
    copy = type(project)(other, project.pk)
    detail = project.path("runs:detail", *project.runs("id")[0])
    assert other.get(detail).text.partition("<table")[2] == site.get(detail).text.partition("<table")[2] != ""
    assert copy.decide("new")
    assert {"007", "new"} <= copy.decided()
    other.stop()


def test_a_site_in_use_is_replaced_only_on_request_and_only_by_a_sound_archive(site, backed_up):
    project, archive = backed_up
    before = contents(site)
    site.new_project()
    assert project.decide("later")
    whole = archive.read_bytes()
    damaged = archive.with_name("damaged.zip")
    middle = whole.index(b"runs.candidate.jsonl") + 200
    damaged.write_bytes(whole[:middle] + bytes(50) + whole[middle + 50 :])

    assert "--replace" in site.command("restore", archive).stderr
    assert "Nothing was restored" in site.command("restore", damaged, "--replace").stderr
    assert "later" in project.decided()

    assert site.command("restore", archive, "--replace").returncode == 0
    assert (contents(site), "later" in project.decided()) == (before, False)
    assert site.new_project().extract().await_end() == ["done"]
