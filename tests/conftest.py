import json
import shutil
from io import StringIO

import pytest
from django.core.management import call_command

from league.terminal.compiling import compile_once
from tests.support.browser import page  # noqa: F401
from tests.support.cluster import cluster  # noqa: F401
from tests.support.model_server import ModelServer
from tests.support.processes import League


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that lacks a program or a file")
    parser.addoption("--faults", type=int, default=12, help="how many faults the league is put through")
    parser.addoption("--embedded", action="store_true", help="put the embedded league through them, not a cluster")


def pytest_sessionstart(session):
    """Compile once, here, so that the workers and the servers they start do not each do it."""
    if not hasattr(session.config, "workerinput"):
        compile_once()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", report.longrepr[2]
    return report


@pytest.fixture
def model(monkeypatch):
    with ModelServer() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def command():
    """Run a command in this process, and return its JSON."""

    def run(*arguments):
        out = StringIO()
        call_command(*map(str, arguments), "--json", stdout=out)
        return json.loads(out.getvalue())

    return run


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A database as first use leaves it. A copy saves each league the migrations."""
    first = League(tmp_path_factory.mktemp("migrated"))
    assert first.run("migrate", "--skip-checks").returncode == 0
    return first.database


@pytest.fixture
def league(tmp_path, migrated):
    """A league of its own, run as a user runs it: in other processes."""
    with League(tmp_path) as running:
        running.database.parent.mkdir(0o700)
        shutil.copy(migrated, running.database)
        yield running
