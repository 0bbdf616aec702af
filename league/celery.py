import os
from typing import Any

from celery import Celery
from celery.signals import task_prerun
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

QUEUES = ["table", "solve", "house", "media"]
app = Celery("league")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.add_defaults({"CELERY_DB_REUSE_MAX": 10**9})  # Connecting costs more than a turn does.


@task_prerun.connect
def check_connection(**_: Any) -> None:
    """A worker's threads keep their connections, and the database may have restarted since this one's last task."""
    if connection.connection is not None and not connection.is_usable():
        connection.close()
