"""A game as a programme: titles, the hands worth seeing, and what happens between them."""

from copy import copy

from broadcast.tape import boards, words
from broadcast.tape.director import Script, Thoughts, direct_hand
from broadcast.tape.edit import EditList, Shape
from broadcast.tape.hands import hands_of
from broadcast.tape.timeline import Timeline
from league.games.models import Game


def hand_edit(game: Game, number: int, shape: Shape = "wide", thoughts: Thoughts = "all") -> EditList:
    tape = Timeline(EditList(title=f"Hand {number}", subtitle=str(game), shape=shape))
    direct_hand(tape, hands_of(game, [number])[0].frames, Script(), thoughts)
    return tape.finish()


def episode_edit(game: Game, shape: Shape = "wide", thoughts: Thoughts = "all") -> EditList:
    hands, tape = hands_of(game), Timeline(EditList(title=str(game), subtitle="Six minds, one table", shape=shape))
    tape.cut("title", kicker="Agent Poker League", heading=str(game), caption="No-limit hold'em")
    tape.show(hands[0].frames[0])
    tape.cut("set", heading="At the table", rows=boards.line_up(hands[0]))
    for at, hand in enumerate(hands):
        frame = hand.frames[0]
        if at and frame.level != hands[at - 1].frames[0].level:
            tape.cut("standings", kicker=f"After hand {at}", heading="Chip counts", rows=boards.standings(hands[:at]))
            tape.cut("level_up", kicker="Blinds up", heading=f"Level {frame.level}", caption=words.blinds(frame.stakes))
        direct_hand(tape, hand.frames, Script(), thoughts)
        for seat, place in hand.fallen.items():
            who = hand.opening.players[seat]
            tape.cut("bust", seat=seat, player=who, kicker="Out", heading=who.name, caption=words.placed(place))
            tape.cut("locker", seat=seat, player=who, heading=who.name, rows=boards.locker(hands[: at + 1], who))
    seat = max(range(len(hand.stacks)), key=hand.stacks.__getitem__)
    who = copy(hand.opening.players[seat])
    tape.cut("champion", seat=seat, player=who, kicker="Champion", heading=who.name, caption=boards.basis(who))
    tape.cut("outro", kicker="Agent Poker League", heading="Every hand is on the record", caption="Play money only")
    return tape.finish()
