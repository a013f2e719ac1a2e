import zipfile
from urllib.request import ProxyHandler, build_opener

from hatchling.builders.wheel import WheelBuilder

from tests.fixtures.live import ROOT, Process


def test_the_wheel_serves_pages_from_any_folder(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = set(archive.namelist())
    data = [*ROOT.glob("extraction/**/*.npz"), *ROOT.glob("termreview/sample/data/*")]
    assert {path.relative_to(ROOT).as_posix() for path in data} <= packed

    env = {
        "PYTHONPATH": str(tmp_path / "site"),
        "TERMREVIEW_DATA": str(tmp_path / "data"),
        "DATABASE_URL": "",
    }
    program = ["-P", "-m", "termreview"]
    server = Process("serve", "--port", 0, "--queues", log=tmp_path / "log", env=env, program=program)
    try:
        fetch = build_opener(ProxyHandler({})).open
        assert "Create the admin" in fetch(server.printed(r"(\S+/setup/\S+)")).read().decode()
        assert fetch(f"{server.url}/static/css/base.css").status == 200
    finally:
        server.stop()
