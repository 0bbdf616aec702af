"""One hand as a video: a highlight's short, or anybody's clip."""

from broadcast.tape import words
from broadcast.tape.director import direct_hand, is_key
from broadcast.tape.edit import EditList, Row
from broadcast.tape.hands import Played
from broadcast.tape.highlights import highlight
from broadcast.tape.script import Booth, caller
from broadcast.tape.timeline import Timeline
from broadcast.tape.titles import LEAGUE, SMALL_PRINT, end_card, open_titles, pick_poster
from engine.errors import InputError
from engine.frames import Frame

SHORT_MS = 50_000  # For the hand, which leaves a minute's short room for its cards.


def cut_short(tape: Timeline, hand: Played, occasion: str) -> None:
    if not (found := highlight(hand)) or found.equity is None:
        raise InputError(f"Hand {hand.setup.number} has no showdown to make a short of. It can still be a clip.")
    last = hand.frames[-1]
    hero, other = (last.seats[seat] for seat in (found.hero, found.winner + found.loser - found.hero))
    billed = "Knock-out" if found.name == "showdown" and hand.fallen else words.capital(found.name)
    duel = f"{hero.player.name} against {other.player.name}"
    matchup = " against ".join(f"{one.player.name}'s {words.spelled(one.cards or ())}" for one in (hero, other))
    when = "before the flop" if found.street == "preflop" else f"on the {found.street}"
    tape.edit.title, tape.edit.subtitle = matchup, occasion  # Its class would tell who won.
    tape.edit.description = (
        f"{billed}: {duel}, for a pot of {hand.pot:,}. {last.seats[found.loser].player.name} had "
        f"{found.equity:.0%} {when}, when most of the chips went in. Hand {found.hand}, {occasion}.\n\n{SMALL_PRINT}"
    )
    rows = tuple(Row(seat.player.name, "", player=seat.player, cards=seat.cards or ()) for seat in (hero, other))
    open_titles(tape, hand, LEAGUE, billed, f"For a pot of {hand.pot:,}", rows=rows)
    tape.say(caller(f"{duel}."))

    frames, booth = _to_the_point(hand.frames), Booth(hand.frames, hand.censor, least_weight=4)
    spoken = [frame for frame in frames if frame.step == "action" and frame.subject == found.hero]
    spoken = [frame for frame in spoken if frame.says != "checks"] or spoken[-1:]
    while len(spoken) > 1:  # The hero's first lines give way to its last.
        trial = Timeline(EditList(title=""), tape.timer)
        direct_hand(trial, frames, booth, spoken.__contains__, billed)
        if trial.finish().ms <= SHORT_MS:
            break
        spoken.pop(0)
    direct_hand(tape, frames, booth, spoken.__contains__, billed)
    pick_poster(tape.edit)
    end_card(tape)


def cut_clip(tape: Timeline, hand: Played, occasion: str) -> None:
    heading = f"Hand {hand.setup.number:,}"
    tape.edit.title, tape.edit.subtitle, tape.edit.description = f"{heading}, {occasion}", occasion, SMALL_PRINT
    open_titles(tape, hand, LEAGUE, heading, occasion)
    direct_hand(tape, hand.frames, Booth(hand.frames, hand.censor), is_key)
    pick_poster(tape.edit)
    end_card(tape)


def _to_the_point(frames: list[Frame]) -> list[Frame]:
    """Without the folds before the flop of those who put nothing in."""
    idle = [
        at
        for at, frame in enumerate(frames)
        if frame.step == "action" and frame.says == "folds" and not frame.board and not is_key(frame)
    ]
    return [frame for at, frame in enumerate(frames) if at not in idle and at + 1 not in idle]
