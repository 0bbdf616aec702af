"""Open a poll, count its votes and close it."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from broadcast.chat.models import Ballot, Poll
from broadcast.overlay.picture import hands_shown
from broadcast.record.graph import graph
from engine.errors import InputError
from league import environment as env
from league.games import log
from league.games.models import Game

MOST_OPTIONS, LONGEST_OPTION, MOST_SECONDS = 10, 40, 600
RESULT_SHOWN = timedelta(seconds=12)


class Vote(NamedTuple):
    """All that chat gives: two numbers."""

    voter: int
    option: int


class Tally(Struct, frozen=True):
    question: str
    options: list[str]
    counts: list[int]
    closes_at: datetime
    connected: bool  # Whether chat is being heard.


def channel() -> str:
    """As a streamer may type it: `name`, `#name` or the channel's address."""
    name = env.text("TWITCH_CHANNEL").rstrip("/").rpartition("/")[2].lstrip("#@").lower()
    if not re.fullmatch(r"[a-z0-9_]{0,25}", name):
        raise InputError("TWITCH_CHANNEL is not a channel's name: use the last part of its twitch.tv address.")
    return name


def open_poll(question: str, options: Sequence[str], seconds: float = 60) -> Poll:
    """It takes the place of any poll that is open."""
    question, options = " ".join(question.split()), [" ".join(option.split()) for option in options]
    if not channel():
        raise InputError("Set TWITCH_CHANNEL to the channel whose chat will vote.")
    if not 0 < len(question) <= 80 or not all(0 < len(option) <= LONGEST_OPTION for option in options):
        raise InputError(f"A poll's question takes 1 to 80 characters, and each option 1 to {LONGEST_OPTION}.")
    if not 2 <= len({option.casefold() for option in options}) == len(options) <= MOST_OPTIONS:
        raise InputError(f"A poll takes 2 to {MOST_OPTIONS} different options.")
    numbers = [str(number) for number in range(1, len(options) + 1)]
    if clash := [option for option, own in zip(options, numbers, strict=True) if option in numbers and option != own]:
        raise InputError(f"In chat, {clash[0]} would also mean option {clash[0]}. Give it a word: “{clash[0]} hands”.")
    if not 0 < seconds <= MOST_SECONDS:
        raise InputError(f"A poll stays open for up to {MOST_SECONDS} seconds.")
    with transaction.atomic():
        close_poll()
        Ballot.objects.all().delete()
        closes_at = timezone.now() + timedelta(seconds=seconds)
        return Poll.objects.create(question=question, options=options, counts=[0] * len(options), closes_at=closes_at)


def who_wins(game: Game, seconds: float = 60) -> Poll:
    """Among those whom the audience knows to have chips."""
    drawn = graph(game, hands_shown(game))
    out = {one.seat.number for one in drawn.standings if one.place} if drawn else set()
    names = [
        player.name[:LONGEST_OPTION] for seat, player in enumerate(log.opening(game.id).players) if seat not in out
    ]
    return open_poll("Who wins tonight?", list(dict.fromkeys(names)), seconds)


def close_poll() -> None:
    Poll.objects.filter(closes_at__gt=timezone.now()).update(closes_at=timezone.now())


def count(poll_id: int, votes: Iterable[Vote]) -> None:
    """A viewer's first vote is the one that counts."""
    firsts = dict(reversed(list(votes)))
    if not firsts:
        return
    with transaction.atomic():
        poll = Poll.objects.select_for_update().get(id=poll_id)
        fresh = firsts.keys() - set(poll.ballots.filter(voter__in=firsts).values_list("voter", flat=True))
        Ballot.objects.bulk_create(Ballot(poll=poll, voter=voter) for voter in fresh)
        for voter in fresh:
            poll.counts[firsts[voter]] += 1
        poll.save(update_fields=["counts"])


def showing() -> Tally | None:
    """The open poll, or the result of one that has just closed."""
    now = timezone.now()
    poll = Poll.objects.filter(closes_at__gt=now - RESULT_SHOWN).order_by("id").last()
    if poll is None:
        return None
    return Tally(poll.question, poll.options, poll.counts, poll.closes_at, poll.connected and poll.leased_until > now)
