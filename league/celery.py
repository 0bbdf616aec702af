import os

from celery import Celery
from celery.signals import task_prerun

from league.connections import drop_if_dead

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

QUEUES = ["table", "solve", "house", "media"]
app = Celery("league")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.add_defaults(lambda: {"CELERY_DB_REUSE_MAX": 10**9})  # Its threads keep their connections.
task_prerun.connect(drop_if_dead)
