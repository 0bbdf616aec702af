from typing import Any

from django.dispatch import receiver

from broadcast.uploads import sending
from league.celery import app
from league.games.show import swept


@app.task(name="media.upload")
def upload(video_id: str) -> None:
    sending.send(video_id)


@receiver(swept)
def queue_the_next_upload(**_: Any) -> None:
    if waiting := sending.due().first():
        upload.apply_async((waiting.pk,), expires=10)
