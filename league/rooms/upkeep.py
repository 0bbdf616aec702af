from typing import Any

from django.dispatch import receiver

from league.games.show import swept
from league.rooms import lobby, retries


@receiver(swept)
def tidy(**_: Any) -> None:
    lobby.close_abandoned()
    retries.forget_old_answers()
