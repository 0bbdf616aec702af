"""The control room: the one thread, of all a league's servers, that owns the relay and runs the shows."""

import secrets
import time
from datetime import UTC, datetime
from threading import Lock
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from broadcast.show import orders
from broadcast.show.cameraman import Cameraman
from broadcast.show.models import LEASE, STARTING, Channel, Show
from broadcast.show.producer import Producer
from broadcast.show.relay import Relay
from broadcast.show.standby import Player
from broadcast.show.target import Target

RENEW_EVERY_S = 3
OFF_AIR = {"connected_at": None, "source": "", "clip": "", "alarm": "", "drops": 0}


class ControlRoom:
    def __init__(self, site: str, target: Target) -> None:
        self.site, self.target, self.name = site, target, secrets.token_hex(8)
        self.player: Player | None = None  # While it has the lease.
        self.producer: Producer | None = None
        self.reported: dict[str, Any] = {}
        self.renewed, self.first_tick, self.closed, self.lock = 0.0, True, False, Lock()

    @property
    def cameraman(self) -> Cameraman | None:
        return self.producer.cameraman if self.producer else None

    def tick(self) -> None:
        with self.lock:
            if not self.closed:
                self._tick()

    def _tick(self) -> None:
        channel = Channel.get()
        if channel.holder != self.name:
            self._stand_down()
            if not self._take_over(channel):
                return
        self.player = self.player or Player(Relay(self.target))
        if channel.restart and Channel.objects.filter(restart=True).update(restart=False):
            self.player.relay.restart()
        self._run_shows(self.player.relay)
        self.player.tend(during_a_show=self.cameraman is not None)
        self._report(self.player)

    def close(self) -> None:
        """Hang up and say so at once. A show is left open, for the next server to carry on."""
        with self.lock:
            self.closed = True
        self._stand_down()
        Channel.objects.filter(holder=self.name).update(holder="", leased_until=None, **OFF_AIR)

    def _take_over(self, channel: Channel) -> bool:
        # The embedded league has one server, so any lease that a new one finds is a dead one's.
        sole, self.first_tick, now = self.first_tick and not settings.CLUSTER, False, timezone.now()
        if channel.staffed and not sole:
            return False
        vacant = Channel.objects.filter(Q() if sole else Q(leased_until=None) | Q(leased_until__lte=now))
        where = {"site": self.site, "target": str(self.target)}
        return bool(vacant.update(holder=self.name, leased_until=now + LEASE, restart=False, **where, **OFF_AIR))

    def _stand_down(self) -> None:
        player, producer, self.player, self.producer = self.player, self.producer, None, None
        if producer:
            producer.relieved.set()
        if player:
            player.relay.close()
        if producer:
            producer.join(20)

    def _run_shows(self, relay: Relay) -> None:
        if self.producer and self.producer.is_alive():
            return
        self.producer = None
        orders.close_abandoned()
        if (show := orders.current_show()) is None:
            return
        if orders.is_dark() and show.state == STARTING:  # The switch was thrown as the order was written.
            orders.close(show.id, "The channel went dark.")
        else:
            self.producer = Producer(show, relay, self.site)
            self.producer.start()

    def _report(self, player: Player) -> None:
        relay, since = player.relay, player.relay.connected_at
        source = "show" if relay.carries("camera") else player.source
        report = {
            "connected_at": datetime.fromtimestamp(since, UTC) if since else None,
            "source": source,
            "clip": player.clip_name if source == "clip" else "",
            "alarm": relay.alarm or (self.cameraman.alarm if self.cameraman else "") or player.alarm,
            "drops": relay.drops,
        }
        if report != self.reported or time.monotonic() - self.renewed > RENEW_EVERY_S:
            self.reported, self.renewed, now = report, time.monotonic(), timezone.now()
            Channel.objects.filter(holder=self.name).update(leased_until=now + LEASE, **report)
            if self.producer:
                Show.objects.filter(id=self.producer.show.id).update(heard_at=now)
