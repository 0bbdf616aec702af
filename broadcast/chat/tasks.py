from contextlib import closing
from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from broadcast.chat import polls
from broadcast.chat.models import Poll
from league import environment as env
from league.celery import app
from league.games.show import swept

LEASE = timedelta(seconds=10)


@receiver(swept)
def queue_the_count(**_: Any) -> None:
    if env.text("TWITCH_CHANNEL"):
        now = timezone.now()
        for poll_id in Poll.objects.filter(closes_at__gt=now, leased_until__lt=now).values_list("id", flat=True):
            count_votes.delay(poll_id)


# It only waits on a socket, so it goes with the tables' turns rather than behind a render.
@app.task(name="chat.count_votes")
def count_votes(poll_id: int) -> None:
    from broadcast.chat.twitch import listen

    def renew(connected: bool, **free: Any) -> int:
        now = timezone.now()
        still_open = Poll.objects.filter(id=poll_id, closes_at__gt=now, **free)
        return still_open.update(leased_until=now + LEASE, connected=connected)

    if not renew(False, leased_until__lt=timezone.now()):
        return
    with closing(listen(polls.channel(), poll_id, Poll.objects.get(id=poll_id).options)) as chat:
        for votes in chat:
            if not renew(votes is not None):
                return
            polls.count(poll_id, votes or [])
