"""From uploading a large memory to the first card, in Chromium, on a real server. Linux only."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_urlsafe
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.data import data_parser, write_kyoto_memory
from benchmarks.speed import TERMREVIEW

PATIENCE_MS = 1_800_000


@contextmanager
def serving(folder: Path) -> Iterator[tuple[psutil.Process, str]]:
    """The server's process, and the link that creates its admin."""
    environment = os.environ | {"TERMREVIEW_DATA": str(folder), "DATABASE_URL": "", "CELERY_BROKER_URL": ""}
    command = [*TERMREVIEW, "serve", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(
                found[0] for line in server.stdout or () if (found := re.search(r"\S+/setup/\S+", line))
            )
            yield psutil.Process(server.pid), link
        finally:
            server.terminate()


def create_project(page: Page, setup_link: str) -> None:
    page.goto(setup_link)
    page.get_by_label("Username").fill("admin")
    password = token_urlsafe()
    for field in page.get_by_label("Password").all():
        field.fill(password)
    page.get_by_role("button", name="Create the admin").click()
    page.get_by_role("link", name="New project").first.click()
    page.get_by_label("Name").fill("Kyoto")
    page.get_by_label("Source language").select_option("ja")
    page.get_by_label("English").check()
    page.get_by_role("button", name="Create the project").click()


def upload_to_first_card(page: Page, memory: Path) -> Iterator[str]:
    page.get_by_label("Files").set_input_files(memory)
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("button", name="Extract terms").click()
    yield "uploaded and read"
    page.get_by_role("link", name="Review the terms").first.click()
    yield "extracted and stored"
    expect(page.locator("#headword")).to_be_visible(timeout=PATIENCE_MS)
    yield "first card"


def peak_gibibytes(process: psutil.Process) -> float:
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 2**20


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--segments", type=int, default=400_000)
    options = parser.parse_args()
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        memory = write_kyoto_memory(options.data, options.segments, Path(name, "memory.tsv"))
        with serving(Path(name, "data")):
            pass
        started = time.perf_counter()
        with serving(Path(name, "data")) as (server, link):
            print(f"second start of the server: {time.perf_counter() - started:.1f} s")
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_default_timeout(PATIENCE_MS)
            create_project(page, link)
            started = time.perf_counter()
            for stage in upload_to_first_card(page, memory):
                print(f"{stage}: {time.perf_counter() - started:.0f} s", flush=True)
            peaks = [peak_gibibytes(process) for process in (server, *server.children(recursive=True))]
            print("peak memory of the server and each worker, in GiB:", *(f"{peak:.1f}" for peak in peaks))


if __name__ == "__main__":
    main()
