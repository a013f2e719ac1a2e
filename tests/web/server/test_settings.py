import os
import re
import subprocess
import sys

import pytest
from django.core.management import call_command

from tests.fixtures.live import ROOT


def termreview(*arguments, **env):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True)


def test_the_deployment_check_is_clean_behind_https():
    result = termreview(
        "check", "--deploy", "--fail-level", "WARNING", TERMREVIEW_URL="https://terms.example.org"
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    "name", ["TERMREVIEW_URL", "TERMREVIEW_MAX_UPLOAD_MB", "TERMREVIEW_TIME_ZONE", "DATABASE_URL"]
)
def test_a_malformed_setting_gets_one_sentence(name):
    result = termreview("check", **{name: "nonsense"})
    assert (result.returncode, result.stderr.count("\n"), result.stderr.split()[0]) == (1, 1, name)


def test_djangos_own_commands_meet_a_new_data_folder(tmp_path):
    fresh = {"TERMREVIEW_DATA": str(tmp_path / "new"), "DATABASE_URL": ""}
    early = termreview("showmigrations", **fresh)
    assert (early.returncode, early.stderr.count("\n")) == (1, 1)
    assert termreview("migrate", **fresh).returncode == 0
    assert "[X] 0001_initial" in termreview("showmigrations", **fresh).stdout


def test_every_setting_is_documented():
    names = re.findall(r'environment\.\w+\("(\w+)"', (ROOT / "termreview/settings.py").read_text())
    manual = (ROOT / "docs/deployment.md").read_text()
    assert names
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_the_usage_names_every_command_and_loads_nothing_heavy():
    result = termreview("--help", PYTHONPROFILEIMPORTTIME="1")
    commands = {path.stem for path in (ROOT / "termreview/management/commands").glob("[a-z]*.py")}
    assert set(re.findall(r"^  (\w+)  ", result.stdout, re.MULTILINE)) == commands
    assert "numpy" not in result.stderr


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")
