from typing import Any

from django.dispatch import receiver
from django.utils.module_loading import import_string

from house.labs.models import Lab
from league.celery import app
from league.games.show import swept


@app.task(name="house.advance_lab")
def advance_lab(lab_id: int) -> None:
    import_string("house.labs.onboarding.advance")(lab_id)  # Late, since it loads the model client.


@receiver(swept)
def queue_working_labs(**_: Any) -> None:
    for lab_id in Lab.objects.due().values_list("id", flat=True):
        advance_lab.apply_async((lab_id,), expires=10)
