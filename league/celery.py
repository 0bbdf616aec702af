import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

QUEUES = ["table", "solve", "house", "media"]
app = Celery("league")
app.config_from_object("django.conf:settings", namespace="CELERY")
