import logging
from threading import Thread

import pytest
from django.db import connection
from django.forms.models import model_to_dict

from broadcast.chat import polls
from broadcast.chat.models import Ballot, Poll
from broadcast.chat.tasks import count_votes
from broadcast.chat.twitch import listen
from engine.errors import InputError
from tests.support.processes import until
from tests.support.twitch import Twitch, says

CANARY = "canary-from-chat"


@pytest.fixture
def twitch(monkeypatch):
    with Twitch() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server


def counting(poll):
    def count():
        count_votes(poll.id)
        connection.close()

    (worker := Thread(target=count, daemon=True)).start()
    return worker


def test_only_numbers_leave_chat(twitch, caplog):
    caplog.set_level(logging.DEBUG)
    chat = listen("league", 1, ["Call", "Fold"])
    until(lambda: next(chat) is not None)
    talk = [CANARY, f"1 {CANARY}", "3", "", f"x :1\nPING {CANARY}", "\x01ACTION 1\x01"]
    votes = ["1", "!2", "#1", "!vote 2", "FOLD", "1 \U000e0000"]
    twitch.send(*(says(f"{CANARY}{at}", text) for at, text in enumerate([*talk, *votes])), "@ :", "\x00")
    heard = until(lambda: next(chat))
    chat.close()
    assert [vote.option for vote in heard] == [0, 1, 0, 1, 1, 0]
    assert {type(field) for vote in heard for field in vote} == {int}
    assert CANARY not in str([record.getMessage() for record in caplog.records if record.name != "websockets.server"])
    assert [line.split()[0] for line in twitch.heard] == ["CAP", "PASS", "NICK", "JOIN"]


@pytest.mark.django_db(transaction=True)
def test_a_viewer_votes_once_through_pings_reconnects_and_a_new_worker(twitch):
    poll = polls.open_poll("Call or fold?", ["Call", "Fold"], 600)
    worker = counting(poll)
    until(lambda: polls.showing().connected)
    count_votes(poll.id)  # The task, delivered twice.
    assert [line for line in twitch.heard if line.startswith("JOIN")] == ["JOIN #league"]

    twitch.send(says("ann", "1", 11), says("ann", "2", 11), "PING :tmi.twitch.tv", says(CANARY, "2"))
    until(lambda: polls.showing().counts == [1, 1] and "PONG :tmi.twitch.tv" in twitch.heard)
    twitch.send(":tmi.twitch.tv RECONNECT")
    until(lambda: len(twitch.joined) == 2)
    twitch.send(says("ann_renamed", "2", 11), says("bob", "1", 12))
    twitch.joined[-1].close()
    until(lambda: len(twitch.joined) == 3 and polls.showing().counts == [2, 1])

    polls.close_poll()
    worker.join(60)
    assert not worker.is_alive()
    Poll.objects.update(closes_at=poll.closes_at, leased_until=poll.opened_at)  # As a killed worker leaves it.
    worker = counting(poll)
    until(lambda: len(twitch.joined) == 4)
    twitch.send(says("bob", "2", 12), says("cy", "1", 13))
    until(lambda: polls.showing().counts == [3, 1])
    assert CANARY not in str([model_to_dict(row) for model in (Poll, Ballot) for row in model.objects.all()])

    polls.open_poll("Again?", ["Yes", "No"])
    worker.join(60)
    assert (polls.showing().counts, Ballot.objects.count()) == ([0, 0], 0)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("channel", "options", "cause"),
    [
        ("", ["a", "b"], "Set TWITCH_CHANNEL"),
        ("one\r\nJOIN #two", ["a", "b"], "not a channel's name"),
        ("https://www.twitch.tv/League/", ["a", "A"], "different options"),
        ("league", ["2", "3", "4"], "2 would also mean option 2"),
        ("#league", ["a", " "], "each option 1 to 40"),
    ],
)
def test_a_bad_poll_is_refused_with_its_cause(monkeypatch, channel, options, cause):
    monkeypatch.setenv("TWITCH_CHANNEL", channel)
    with pytest.raises(InputError, match=cause):
        polls.open_poll("Well?", options)
