"""A league on its own PostgreSQL and Redis."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.needs import program
from tests.support.processes import free_port, until


@pytest.fixture
def cluster(league):
    initdb, postgres, redis = program("initdb"), program("postgres"), program("redis-server")
    league.database.unlink()
    database_port, redis_port = free_port(), free_port()
    owner = {"user": "nobody"} if os.geteuid() == 0 else {}  # PostgreSQL will not run as root.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder).chmod(0o777)
        data = f"{folder}/data"
        setup = [initdb, "-D", data, "-U", "league", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(setup, check=True, capture_output=True, cwd=folder, **owner)
        league.spawn(redis, "--bind", "127.0.0.1", "--port", redis_port, "--save", "")
        server = league.spawn(
            postgres, "-D", data, "-h", "127.0.0.1", "-p", database_port, "-k", "", "-F", cwd=folder, **owner
        )
        until(lambda: "ready to accept connections" in league.output and "Ready to accept" in league.output)
        league.env |= {
            "DATABASE_URL": f"postgres://league@127.0.0.1:{database_port}/postgres",
            "REDIS_URL": f"redis://127.0.0.1:{redis_port}/0",
        }
        yield
        for process in league.processes[2:]:
            league.kill(process)
        server.send_signal(3)
        server.wait()
