import re
from dataclasses import replace
from itertools import pairwise
from typing import get_args

import msgspec
import pytest

from broadcast.overlay import studio
from broadcast.tape import captions, story
from broadcast.tape.cards import card_of
from broadcast.tape.cuts import cut
from broadcast.tape.director import BEAT_MS, direct_hand
from broadcast.tape.edit import TICK_MS, Chapter, EditList, Kind, Line, Shot, read_edit
from broadcast.tape.events import PARTS, Event
from broadcast.tape.hands import Played, hand_of, hands_of
from broadcast.tape.highlights import best_first, highlight
from broadcast.tape.models import Video
from broadcast.tape.script import Booth, caller, trimmed
from broadcast.tape.shorts import cut_clip
from broadcast.tape.timeline import HOLD_MS, Timeline
from engine.errors import InputError
from engine.log import events as ev
from engine.rules.structure import cash
from house.tournaments.models import Tournament
from league.games.models import Game
from league.games.table import open_game
from league.minds.lineup import entrant_for
from solver.equity import with_win_chances
from tests.support.games import logged, seat, step
from tests.support.hands import opening_for, played_out
from tests.support.tape import CAST, played, quick_sit_n_go

pytestmark = pytest.mark.django_db


def edit_of(game, name="episode", most_ms=float("inf"), **terms):
    return cut(Video(game=game, cut=name, **terms), most_ms, voiced=False)


def assert_sound(edit):
    assert edit.shots[0].start_ms == edit.beats[0].start_ms == 0
    assert all(shot.ms >= HOLD_MS[shot.kind] and shot.ms % TICK_MS == 0 for shot in edit.shots)
    assert all(one.start_ms + one.ms == after.start_ms for one, after in pairwise(edit.shots))
    assert all(one.start_ms + one.ms <= after.start_ms for one, after in pairwise(edit.lines))
    cuts = [shot.start_ms for shot in edit.shots] + [edit.ms]
    assert not any(line.start_ms < at < line.start_ms + line.ms for line in edit.lines for at in cuts)


def poster(edit):
    return [beat.frame for beat in edit.beats if beat.start_ms <= edit.poster_ms][-1]


def gives_nothing_away(frame):
    return frame.step != "seated" and len(frame.board) < 5 and all(seat.status != "out" for seat in frame.seats)


@pytest.mark.parametrize(
    ("asked", "lengths"), [(1000, [1000]), (3500, [3500]), (6050, [3200, 2800]), (9000, [3200, 4000])]
)
def test_an_opening_is_as_long_as_was_asked_and_ends_on_no_flash_or_half_line(asked, lengths):
    tape = Timeline(EditList(title=""), lambda line: 3, asked)
    for kind in ("title", "set"):
        tape.cut(kind)
        tape.say(caller("A line"))
    edit = tape.finish()
    assert [shot.ms for shot in edit.shots] == lengths
    assert len(edit.lines) == sum(end <= asked for end in (3200, 6400))


def test_a_thumbnail_is_from_before_the_hand_was_decided():
    hand = played("9s9h 4c4d", "9c9d2sJd7s", "raise 300, call, raise 700, call")
    hand.events = list(with_win_chances(hand.events))
    cut_clip(tape := Timeline(EditList(title="")), hand, "A test")
    assert (poster(tape.edit).board, poster(tape.edit).says) == ((), "calls")


def test_a_card_shows_its_step_or_the_biggest_and_never_runs_ahead_of_hidden_results():
    hand = played("AsAh 7c2d", "7h2s9cJd3h", "raise 30, call, check, check, check, check, raise 900, call")

    def shown(step, **terms):
        return card_of(hand, step, "A test", **terms).beats[0].frame

    assert (shown(1).amount, len(shown(0).board), shown(0, unspoilt=True).amount) == (30, 5, 30)
    assert [bool(one.cards) for one in shown(1, seat=1).seats] == [True, False]


def test_one_game_gives_every_cut():
    game = quick_sit_n_go()
    edit, winner = edit_of(game), game.result.removesuffix(" wins")
    assert_sound(edit)
    assert {shot.kind for shot in edit.shots} == set(get_args(Kind))
    assert [shot.heading for shot in edit.shots if shot.kind == "champion"] == [winner]
    assert [shot.caption for shot in edit.shots if shot.kind == "bust"] == ["4th place", "3rd place", "2nd place"]
    assert winner not in edit.title and gives_nothing_away(poster(edit))
    assert read_edit(msgspec.json.encode(edit)) == edit

    shown, hands = {beat.frame.hand for beat in edit.beats if beat.frame.step == "award"}, hands_of(game)
    walks = {hand.setup.number for hand in hands if {one.verb for one in ev.each(hand.events, ev.Acted)} == {"fold"}}
    assert walks and not walks & shown

    staged = edit_of(game, look="stage")
    turns = [beat for beat in staged.beats if beat.frame.step == "turn" and beat.frame.thought]
    turns = [beat for beat in turns if beat.start_ms < next(s for s in staged.shots if s.kind == "champion").start_ms]
    thoughts = [(line.voice, line.text) for line in staged.lines if line.seat is not None]
    assert thoughts == [(one.frame.seats[one.frame.subject].player.name, one.frame.thought.text) for one in turns]
    assert len(thoughts) > sum(line.seat is not None for line in edit.lines)

    opening = edit_of(game, most_ms=60_000)
    assert opening.ms == 60_000 and opening.shots[:-1] == edit.shots[: len(opening.shots) - 1]

    for beat in edit_of(game, "seat", number=2).beats:
        others = [one for number, one in enumerate(beat.frame.seats) if number != 1]
        assert (
            not any(one.cards for one in others)
            or any(one.status == "all_in" for one in beat.frame.seats)
            or beat.frame.street == "river"
        )
        assert all(one.chance is None for one in beat.frame.seats)
        assert beat.frame.thought is None or beat.frame.thought.seat == 1

    costs = [float(cost) for line in edit_of(game, "vera").lines for cost in re.findall(r"costs ([\d.]+)", line.text)]
    solved = [one for hand in hands for one in hand.frames if one.grade and one.verdict.basis != "ranges assumed"]
    worst = max(frame.grade.loss_bb or 0 for frame in solved)
    assert costs == sorted(costs) and costs[-1] == round(worst, 1)

    best = best_first(hands)[0]
    short = edit_of(game, "short", number=best.hand, shape="vertical")
    assert {line.voice for line in short.lines if line.seat is not None} == {hands[0].players[best.hero].name}
    assert short.ms <= 60_000 and short.stings and short.shots[-1].kind == "outro"
    assert best.name not in short.title.lower() and len(poster(short).board) < 5


def test_a_long_game_keeps_its_knock_outs_and_loses_its_dullest_hands(monkeypatch):
    monkeypatch.setattr(story, "AIM_MS", 1)
    game = quick_sit_n_go(stack=600)
    shown = {beat.frame.hand for beat in edit_of(game).beats if beat.frame.step == "award"}
    assert {hand.setup.number for hand in hands_of(game) if hand.fallen} <= shown
    assert len(shown) < game.hand_number


@pytest.mark.parametrize("seed", range(25))
def test_any_hand_is_cut_soundly_and_no_wait_outlasts_a_beat(seed):
    dealt = played_out(seed)
    hand = Played(opening_for(len(dealt.dealer.stacks)), dealt.events, studio.censor())
    direct_hand(tape := Timeline(EditList(title="")), hand.frames, Booth(hand.frames, hand.censor, least_weight=9))
    assert_sound(edit := tape.finish())
    assert edit.shots[-1].kind == "result" and edit.beats[-1].frame == hand.frames[-1]
    cuts = {shot.start_ms for shot in edit.shots}
    waits = [(one, after) for one, after in pairwise(edit.beats) if one.frame.step == "turn"]
    assert all(after.start_ms - one.start_ms == BEAT_MS for one, after in waits if after.start_ms not in cuts)
    assert (found := highlight(hand)) is None or 0 <= found.score <= 100


def test_a_sealed_charts_cards_and_a_muted_name_reach_no_cut():
    entrants = [entrant_for(mind) for mind in CAST]
    rude = msgspec.structs.replace(entrants[1].player, name="Loudmouth")
    entrants[:2] = replace(entrants[0], sealed=True), replace(entrants[1], player=rude)
    game = quick_sit_n_go(entrants=entrants, stack=600, listed=False)
    studio.mute("Loudmouth")
    edit = edit_of(game, look="stage")
    tabled = {
        hand.setup.number for hand in hands_of(game) if any(one.seat == 0 for one in ev.each(hand.events, ev.Shown))
    }
    assert len(tabled) < len({beat.frame.hand for beat in edit.beats})
    for frame in (beat.frame for beat in edit.beats):
        assert frame.seats[0].cards is None or frame.hand in tabled
        assert all(one.chance is None for one in frame.seats) and (frame.subject != 0 or not frame.verdict)
    assert {line.seat for line in edit.lines} == {None, 2, 3}
    text = msgspec.json.encode(edit).decode()
    assert "Loudmouth" not in text and game.id not in text


def test_what_has_not_aired_is_not_cut():
    game = step(seat("machine", "rose", hands=3), 2)
    assert logged(game, ev.HoleCards) and not game.hands.exists()
    with pytest.raises(InputError, match="has not aired to its end"):
        edit_of(game)
    with pytest.raises(InputError, match="no such hand"):
        edit_of(game, "clip", number=1)

    room = open_game([entrant_for("machine")] * 2, cash(1), "room")
    Game.objects.filter(id=room.id).update(seed_reveal="public")
    for name in ("episode", "clip"):
        with pytest.raises(InputError, match="private to its players"):
            edit_of(Game.objects.get(id=room.id), name, number=1)


def test_an_event_becomes_four_episodes_with_the_final_table_uncut(command, monkeypatch):
    monkeypatch.setattr("house.tournaments.opening.STACK", 1000)
    monkeypatch.setattr("broadcast.tape.events.SHORTLIST", 4)
    result = command("tournament", "--players", 24, "--seed", "tape", "--charts-only")
    tournament = Tournament.objects.get()
    parts = Event(tournament).parts
    assert list(parts) == list(PARTS)
    assert [at for span in parts.values() for at in span] == list(range(result["hands"]))
    edits = {part: cut(Video(tournament=tournament, cut=part), voiced=False) for part in ("day-one-1", "final-table")}
    assert "champion" not in {shot.kind for shot in edits["day-one-1"].shots}
    final = edits["final-table"]
    assert_sound(final)
    assert [beat.frame.hand - 1 for beat in final.beats if beat.frame.step == "award"] == list(parts["final-table"])
    fallen = [shot.heading for shot in final.shots if shot.kind in ("bust", "champion")]
    assert fallen[::-1] == result["finish_order"][: len(fallen)] and f"{len(fallen)} of 24 left" in final.shots[1].wall

    Tournament.objects.update(closed_at=None, aired_hands=5)
    with pytest.raises(InputError, match="has not aired"):
        Event(Tournament.objects.get())
    with pytest.raises(InputError, match="no such hand"):
        hand_of(Tournament.objects.get(), 6)


def test_captions_keep_a_models_words_as_text_and_chapters_suit_youtube():
    said = Line(start_ms=3_661_000, ms=2000, speaker="A <b>", colour="", voice="", text="I --> call\n\n& <i>win</i>")
    marks = [Chapter(at * 1000, f"At\n{at}") for at in (0, 4, 30, 3600, 3695)]
    edit = EditList(title="", shots=[Shot(kind="wide", start_ms=0, ms=3_700_000)], lines=[said], chapters=marks)
    cue = "01:01:01.000 --> 01:01:03.000\n<v A &lt;b&gt;>I --&gt; call &amp; &lt;i&gt;win&lt;/i&gt;\n"
    assert captions.captions(edit) == f"WEBVTT\n\n{cue}"
    assert captions.description(edit) == "0:00 At 4\n0:30 At 30\n1:00:00 At 3600"


def test_a_long_thought_is_trimmed_to_whole_sentences():
    assert trimmed("He is bluffing, dear. " * 30) == ("He is bluffing, dear. " * 10).strip()
    assert trimmed("and " * 200).endswith("and…")
    assert trimmed("我跟注" * 100) == "我跟注" * 73 + "…"


@pytest.mark.parametrize("text", ["", "[]", '{"title": "x"}', '{"title": "x", "version": 2}'])
def test_what_is_not_an_edit_list_is_refused(text):
    with pytest.raises(InputError, match="edit list"):
        read_edit(text)
