"""The league's own settings, cut off from the developer's keys, data and cluster."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith(("OPENAI_", "LEAGUE_", "DATABASE_URL", "REDIS_URL"))]:
    del os.environ[name]
os.environ |= {"LEAGUE_HOME": tempfile.mkdtemp(prefix="league-tests-"), "LEAGUE_ENV_FILE": os.devnull}
os.environ["LEAGUE_HOUSE"] = "0"  # Or every server that a test starts would play two days of the floor.
os.environ["LEAGUE_SCHOOL"] = "off"  # Or each would sit the week's Exam.
os.environ["LEAGUE_WARM"] = "0"  # Or each would visit all its pages.
os.environ["LEAGUE_TAPE"] = "off"  # Or each would render the games that it finishes.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every command that a test runs would parse the source again.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
atexit.register(shutil.rmtree, os.environ["LEAGUE_HOME"], ignore_errors=True)

from league.settings import *  # noqa: E402, F403

# A file, not memory, because solves and races use their own connections.
DATABASES["default"]["TEST"] = {"NAME": LEAGUE_HOME / "test.sqlite3"}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # The real one is slow on purpose.
ALLOWED_HOSTS += ["testserver"]  # noqa: F405
