import json

import pytest
from msgspec.structs import replace

from engine import deck
from engine.log import events as ev
from engine.log.verify import BadLogError, verify
from engine.rules.betting import Action
from engine.rules.structure import cash, sit_n_go
from league.minds.model.trace import ModelCall
from tests.support.hands import log_lines, random_game

GAME = random_game(cash(3), 3)


def fault(lines, **options):
    with pytest.raises(BadLogError) as caught:
        verify(lines, **options)
    return caught.value


def first(event_type):
    return next(index for index, event in enumerate(GAME) if isinstance(event, event_type))


def test_an_honest_log_verifies_however_its_json_is_laid_out():
    lines = log_lines(random_game(sit_n_go(), 6))
    relaid = [json.dumps(dict(reversed(json.loads(line).items()))) + "\r\n" for line in lines]
    assert verify(lines) == verify([*relaid, "\n"])
    assert verify(lines).closed


def test_the_digest_depends_on_the_play_and_not_on_salts_or_thoughts():
    thought = ev.Alarm(0, "anything")
    again, other = log_lines([GAME[0], thought, *GAME[1:]]), log_lines(random_game(cash(3), 3, "other"))
    assert verify(log_lines(GAME)).digest == verify(again).digest != verify(other).digest


def test_dropping_editing_or_cutting_at_any_line_names_that_event():
    lines = log_lines(GAME)
    for at in range(len(lines)):
        assert fault(lines[:at] + lines[at + 1 :]).seq == at + 1
        assert fault([*lines[:at], lines[at].replace('"event":{', '"event":{"x":1,'), *lines[at + 1 :]]).seq == at + 1
        assert fault(lines[:at]).seq == at + 1
        assert fault([*lines[:at], lines[at][:-20]]).seq == at + 1


@pytest.mark.parametrize(
    ("event_type", "change"),
    [
        (ev.HoleCards, {"cards": ("As", "As")}),
        (ev.HandOpened, {"commitment": "0" * 64}),
        (ev.Posted, {"amount": 1}),
        (ev.Acted, {"paid": 7}),
        (ev.Acted, {"verb": "raise", "to": 101}),
        (ev.PotAwarded, {"amount": 1}),
        (ev.HandClosed, {"stacks": (1, 2, 3)}),
        (ev.MasterSeedRevealed, {"seed": "another"}),
    ],
)
def test_a_forger_who_rebuilds_the_chain_is_caught_by_the_replay(event_type, change):
    at = first(event_type)
    assert fault(log_lines([*GAME[:at], replace(GAME[at], **change), *GAME[at + 1 :]])).seq == at + 1


def test_hand_seeds_picked_by_the_house_are_caught():
    picked = random_game(cash(3), 3, "picked")
    opening = replace(picked[0], commitment=deck.commitment("master", "game"))
    assert "does not come from the master seed" in str(fault(log_lines([opening, *picked[1:-2], *GAME[-2:]])))


def test_a_game_cut_short_cannot_be_called_finished():
    one_hand = GAME[: first(ev.SeedRevealed) + 1]
    assert "still to play" in str(fault(log_lines([*one_hand, *GAME[-2:]])))
    assert verify(log_lines(one_hand), unfinished=True).hands == 1


def test_an_action_must_be_the_one_its_seat_decided():
    at = first(ev.Acted)
    decided = ev.Decided(GAME[at].seat, Action("raise", 777), "", "clean")
    assert fault(log_lines([*GAME[:at], decided, *GAME[at:]])).seq == at + 2


def test_only_the_houses_own_events_may_be_withheld():
    call = ModelCall(0, "m", "tool", "1", [], "secret reply", "", "", None, None, None, 1, None, "")
    lines = log_lines([GAME[0], call, *GAME[1:]], withhold=ModelCall)
    assert verify(lines).withheld == 1 and "secret" not in "".join(lines)
    assert "may not be withheld" in str(fault(log_lines(GAME, withhold=ev.Acted)))


@pytest.mark.parametrize(
    "text", ["", "null", "[1]", "{}", "\x00", '{"seq":1,"type":"x","hash":"","event":' + "[" * 9999]
)
def test_junk_is_refused_cleanly(text):
    assert fault([text]).seq == 1


SECRET = (ev.HoleCards, ev.SeedRevealed, ev.MasterSeedRevealed)


def room(policy, events=GAME):
    return [replace(events[0], seed_reveal=policy), *events[1:]]


@pytest.mark.parametrize("seats", [2, 3, 6, 9])
def test_a_room_without_seeds_is_replayed_from_the_cards_on_show(seats):
    game = random_game(replace(cash(25), levels=sit_n_go().levels), seats)
    report = verify(log_lines(room("private", game), withhold=SECRET))
    assert (report.hands, report.unseeded_hands, report.closed) == (0, 25, True)
    assert report.actions == verify(log_lines(game)).actions
    assert verify(log_lines(room("public", game), withhold=ev.HoleCards)).hands == 25


@pytest.mark.parametrize(
    ("event_type", "change"),
    [(ev.Acted, {"paid": 7}), (ev.PotAwarded, {"amount": 1}), (ev.BoardDealt, {"cards": ("As", "As", "Zz")})],
)
def test_a_forger_is_caught_without_the_seeds_too(event_type, change):
    at = first(event_type)
    forged = [*GAME[:at], replace(GAME[at], **change), *GAME[at + 1 :]]
    assert fault(log_lines(room("private", forged), withhold=SECRET)).seq <= at + 1


def test_a_room_must_reveal_the_seeds_that_its_policy_promised():
    for policy in (None, "public", "on_close"):
        assert "may not be withheld" in str(fault(log_lines(room(policy), withhold=SECRET)))
    assert verify(log_lines(room("on_close")[:-2], withhold=SECRET), unfinished=True).unseeded_hands == 3
    assert "may not be withheld" in str(fault(log_lines(room("private"), withhold=ev.Shown | ev.Acted)))
