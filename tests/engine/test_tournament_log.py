import json
import random
from functools import cache

import pytest
from msgspec.structs import replace

from engine import deck
from engine.charts.styles import draw_style, styled
from engine.log import events as ev
from engine.log.tournament import Decisions, HandPlayed, Paid, Placed, ReEntered, TournamentOpened, lines, replay
from engine.log.verify import BadLogError, verify
from engine.rules.kernel import NOBODY
from engine.tapes.recorder import Recorder
from engine.tapes.rounds import ResumedRecorder, record_of
from engine.tapes.tape import Tape
from engine.tournament.director import Director
from engine.tournament.format import Format, rising_blinds
from engine.tournament.prizes import payouts, prize_ladder

CHARTS = [styled(draw_style(random.Random(number))) for number in range(10)] * 50
FORMAT = Format(1000, rising_blinds(1000, 1000), 3, re_entry_rounds=4)


@cache
def played():
    recorder = Recorder(Director(FORMAT, 14, "log"), CHARTS[:14])
    recorder.play_out([1] * 14)
    players = tuple(ev.Player(f"P{number}", "#ffffff", "spark", "chart", "") for number in range(14))
    opening = TournamentOpened(1, "t", "An event", players, FORMAT, (700, 300), deck.commitment("log", "game"), True)
    decisions = Decisions([hand.actions for hand in Tape(recorder.tape)], dict.fromkeys(range(14), 1), {})
    return recorder, list(replay(opening, "log", decisions))


@pytest.mark.parametrize("entrants", [2, 7, 500, *random.Random(1).sample(range(3, 500), 6)])
def test_real_play_conserves_chips_keeps_tables_level_and_awards_each_place_once(entrants):
    director = Director(replace(FORMAT, seats=3 + entrants % 7), entrants, str(entrants))
    recorder = Recorder(director, CHARTS[:entrants])
    while not director.over:
        sizes = (director.seats != NOBODY).sum(axis=1)
        assert 2 <= sizes.min() >= sizes.max() - 1 and sizes.sum() == len(director.playing)
        recorder.play_on()
        director.close_round()
        assert director.stacks.sum() == 1000 * entrants
    assert all(place == 1 + sum(other < place for other in director.places) for place in director.places)
    assert sum(payouts(director.places, prize_ladder(99_991, entrants))) == 99_991


def test_a_director_saved_after_every_round_leaves_a_tape_that_replays():
    saved, tape = Director(FORMAT, 14, "log").save(), b""
    while not saved["over"]:
        director = Director(FORMAT, 2, "log")
        director.restore(saved)
        recorder = ResumedRecorder(director, CHARTS[:14], tape)
        recorder.play_round()
        director.close_round()
        saved, tape = json.loads(json.dumps(director.save())), recorder.tape
    again = list(replay(played()[1][0], "log", Decisions([hand.actions for hand in Tape(tape)], {}, {})))
    assert ev.each(again, Paid)[0].digest == recorder.digest
    assert {placed.entrant: placed.place for placed in ev.each(again, Placed)} == dict(enumerate(saved["places"]))


def test_the_replay_writes_the_compiled_loops_own_bytes():
    recorder, events = played()
    assert b"".join(record_of(one.hand) for one in ev.each(events, HandPlayed)) == recorder.records
    report = verify(lines(events))
    assert (report.digest, report.hands, report.entrants) == (recorder.digest, recorder.director.hands, 14)
    assert len(ev.each(events, ReEntered)) == sum(recorder.director.re_entries) > 0


@pytest.mark.parametrize(
    ("event_type", "forge"),
    [
        (HandPlayed, lambda one: replace(one, hand=replace(one.hand, actions=one.hand.actions[:-1]))),
        (HandPlayed, lambda one: replace(one, hand=replace(one.hand, actions=(3, *one.hand.actions[1:])))),
        (HandPlayed, lambda one: replace(one, hand=replace(one.hand, players=one.hand.players[::-1]))),
        (HandPlayed, lambda one: replace(one, stacks=(one.stacks[0] + 1, *one.stacks[1:]))),
        (Placed, lambda one: replace(one, place=one.place - 1)),
        (Paid, lambda one: replace(one, prizes=(1000, *[0] * 13))),
        (ev.MasterSeedRevealed, lambda one: replace(one, seed="another")),
    ],
)
def test_a_forger_who_rebuilds_the_chain_is_caught_at_that_event(event_type, forge):
    events = list(played()[1])
    at = events.index(ev.each(events, event_type)[0])
    events[at] = forge(events[at])
    with pytest.raises(BadLogError) as fault:
        verify(lines(events))
    assert fault.value.seq == at + 1


@pytest.mark.parametrize("kept", [1, 20, -2, -1])
def test_a_log_cut_short_is_refused(kept):
    log = list(lines(played()[1]))[:kept]
    with pytest.raises(BadLogError) as fault:
        verify(log)
    assert fault.value.seq == len(log) + 1
