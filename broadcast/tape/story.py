"""The hands that an episode is cut from, and which of them are worth seeing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from broadcast.tape.director import direct_hand, is_key
from broadcast.tape.edit import EditList, Row
from broadcast.tape.hands import Played
from broadcast.tape.highlights import Highlight, highlight
from broadcast.tape.script import BIG_POT_BB, Booth, Heard
from broadcast.tape.timeline import Timeline
from engine.log import events as ev

AIM_MS = 33 * 60_000  # Of hands, by a guess at their lines. The margin is for voices that are quicker than the guess.
MOST_CHAIRS = 3
LINKED = "level", "knockout", "knockouts"  # The booth's topics that have shots and lines of their own here.


@dataclass
class Story:
    title: str
    heading: str
    caption: str
    hands: list[Played]
    standings: Callable[[Played], tuple[Row, ...]]  # After that hand.
    counts: str = "Chip counts"
    crown: str = ""  # What the last player with chips has won, if the story gets that far.
    tournament: str = ""
    uncut: bool = False
    whole: bool = True  # It has every hand that its players played, so a locker can count them.
    chair: int | None = None

    @cached_property
    def highlights(self) -> dict[Played, Highlight]:
        return {hand: found for hand in self.hands if (found := highlight(hand))}

    @cached_property
    def booths(self) -> dict[Played, Booth]:
        if self.tournament:  # The seats change from hand to hand.
            return {hand: Booth(hand.frames, hand.censor, leaving=LINKED) for hand in self.hands}
        everything = [frame for hand in self.hands for frame in hand.frames]
        return dict.fromkeys(self.hands, Booth(everything, self.hands[0].censor, leaving=LINKED))

    def worth(self, hand: Played) -> float:
        score = self.highlights[hand].score if hand in self.highlights else 0
        return score + 4 * sum(is_key(frame) for frame in hand.frames if frame.step == "action") + len(hand.frames) / 4

    def is_vital(self, hand: Played) -> bool:
        earns_short = hand in self.highlights and self.highlights[hand].earns_short
        return self.uncut or (self.whole and (earns_short or bool(hand.fallen)))


def is_contested(hand: Played) -> bool:
    """A walk is padding, and so is a steal that nobody had a word to say about."""
    acts, decided = ev.each(hand.events, ev.Acted), ev.each(hand.events, ev.Decided)
    entered = {acted.seat for acted in acts if acted.verb != "fold"}
    return bool(hand.frames[-1].board) or len(entered) + any(one.how == "clean" for one in decided) > 1


def choose(story: Story, heard: Heard) -> list[Played]:
    hands = [hand for hand in story.hands if story.is_vital(hand) or is_contested(hand)]
    if story.chair is not None:
        hands = [hand for hand in hands if _has_a_part(hand, story.chair)]
    chosen: list[Played] = []
    ms = 0
    for hand in sorted(hands, key=lambda hand: (story.is_vital(hand), story.worth(hand)), reverse=True):
        if ms < AIM_MS or story.is_vital(hand):
            trial = Timeline(EditList(title=""))
            direct_hand(trial, hand.frames, story.booths[hand], heard)
            chosen, ms = [*chosen, hand], ms + trial.finish().ms
    return sorted(chosen or story.hands[-1:], key=lambda hand: hand.setup.number)


def chairs(story: Story, hands: list[Played]) -> dict[Played, int]:
    """The hands to be seen from one seat: where it faces a late bet in a big pot, so the viewer can guess too."""
    if story.chair is not None:
        return dict.fromkeys(hands, story.chair)
    found = {}
    for hand in sorted(hands, key=lambda hand: -hand.pot / hand.setup.stakes.big_blind):
        last = [frame for frame in hand.frames if frame.step == "turn"][-1:]
        if last and last[0].to_call and len(last[0].board) > 3 and hand.pot >= BIG_POT_BB * last[0].stakes.big_blind:
            seat = last[0].subject or 0
            if last[0].seats[seat].cards and not hand.fallen:
                found[hand] = seat
    return dict(list(found.items())[: min(MOST_CHAIRS, len(hands) // 4)])


def _has_a_part(hand: Played, seat: int) -> bool:
    return seat in hand.fallen or any(one.seat == seat and one.verb != "fold" for one in ev.each(hand.events, ev.Acted))
