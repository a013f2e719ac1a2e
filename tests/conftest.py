"""Loads the shared fixtures, and turns skips into failures where asked."""

import pytest

pytest_plugins = ["tests.fixtures.encoder", "tests.fixtures.web", "tests.fixtures.live"]


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each parallel process has its own data folder, and real servers expect the database's usual name."""


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return forbid_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return forbid_skip((yield), collector.config)


def forbid_skip(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipping is not allowed here: {report.longrepr}"
    return report
