"""An episode's running order: the titles, the hands worth seeing, and what happens between them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from broadcast.tape import boards, grading, words
from broadcast.tape.director import direct_hand, every_thought, is_key
from broadcast.tape.edit import TICK_MS, EditList, Row
from broadcast.tape.hands import Played
from broadcast.tape.highlights import Highlight, highlight
from broadcast.tape.script import BIG_POT_BB, Booth, Heard, analyst, caller
from broadcast.tape.timeline import Timeline
from engine.log import events as ev

AIM_MS = 33 * 60_000  # Of hands, by a guess at their lines. The margin is for voices that are quicker than the guess.
STANDINGS_EVERY_MS = 4 * 60_000
MOST_CHAIRS, FEWEST_FOR_A_LOCKER = 3, 5
LEAGUE = "Agent Poker League"
LINKED = "level", "knockout", "knockouts"  # The booth's topics that have shots and lines of their own here.
STING_MS = 700
SMALL_PRINT = "Play money only. The voices are synthetic, and the commentary is written from the game's log."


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


def run_programme(tape: Timeline, story: Story, heard: Heard) -> None:
    hands = choose(story, heard)
    seen_from, best = chairs(story, hands), max(hands, key=story.worth)
    _open(tape, story, hands)
    counted_at = tape.now
    for before, hand in zip([None, *hands], hands, strict=False):
        if before and tape.now - counted_at > STANDINGS_EVERY_MS:
            _count_chips(tape, story, before)
            counted_at = tape.now
        tape.wall = hand.wall
        if not before:
            tape.chapter("Cards in the air")
        elif before.setup.stakes != hand.setup.stakes:
            _level_up(tape, hand)
        elif len(hands) > 9 and hands.index(hand) % 8 == 0 and not hand.frames[0].level:
            tape.chapter(f"From hand {hand.setup.number}")
        _play(tape, story, hand, heard, seen_from.get(hand))
        if hand is best:
            pick_poster(tape.edit)
        _see_off(tape, story, hand)
    _close(tape, story)


def open_titles(tape: Timeline, hand: Played, kicker: str, heading: str, caption: str, **more: Any) -> None:
    tape.chapter("Opening")
    tape.cut("title", kicker=kicker, heading=heading, caption=caption, **more)
    tape.show(hand.at_rest())
    tape.sting(STING_MS)
    tape.edit.poster_ms = 2000


def end_card(tape: Timeline) -> None:
    tape.wall = tape.strand = ""
    tape.cut("outro", kicker=LEAGUE, heading="Every hand is on the record", caption="Committed decks · Play money only")
    tape.sting(STING_MS)


def pick_poster(edit: EditList) -> None:
    """The moment before the result of the hand that was just cut."""
    for shot in reversed(edit.shots):
        if shot.kind in ("showdown", "all_in", "decision"):
            edit.poster_ms = shot.start_ms + shot.ms - TICK_MS
            return


def _has_a_part(hand: Played, seat: int) -> bool:
    return seat in hand.fallen or any(one.seat == seat and one.verb != "fold" for one in ev.each(hand.events, ev.Acted))


def _open(tape: Timeline, story: Story, hands: list[Played]) -> None:
    edit, first = tape.edit, story.hands[0] if story.whole else hands[0]
    rows, seat = boards.line_up(first), story.chair
    edit.title, edit.subtitle, edit.tournament, edit.chair = story.title, story.caption, story.tournament, seat
    cast = "\n".join(f"{row.label}: {row.note}" for row in rows) if story.whole else ""
    edit.description = "\n\n".join(filter(None, [f"{story.title}. {story.caption}.", cast, SMALL_PRINT]))
    tape.wall = first.wall
    open_titles(tape, first, story.tournament or LEAGUE, story.heading, story.caption)
    tape.say(caller(f"This is the {LEAGUE}."))
    tape.cut("set", kicker=story.heading, heading="At the table" if story.whole else "First table", rows=rows)
    tape.say(analyst(f"At the table: {words.listed(row.label for row in rows)}."))


def _play(tape: Timeline, story: Story, hand: Played, heard: Heard, chair: int | None) -> None:
    found = story.highlights.get(hand)
    billed = words.capital(found.name) if found and found.earns_short and found.name != "showdown" else ""
    if chair is None:
        direct_hand(tape, hand.frames, story.booths[hand], heard, billed)
        return
    name, frames = hand.players[chair].name, hand.frames_from(chair)
    tape.strand = f"From {name}'s chair"
    if story.chair is None:
        tape.cut(
            "locker",
            seat=chair,
            player=hand.players[chair],
            kicker="Play along",
            heading=name,
            rows=_locker(story, hand, chair, 0),
        )
        tape.show(hand.at_rest(), 0, caller(f"For this one you are in {name}'s chair, and you see no other cards."))
    direct_hand(tape, frames, Booth(frames, hand.censor, leaving=LINKED), every_thought)
    tape.strand = ""


def _locker(story: Story, hand: Played, seat: int, with_it: int = 1) -> tuple[Row, ...]:
    so_far = story.hands[: story.hands.index(hand) + with_it] if story.whole else []
    return boards.locker(so_far, hand.players[seat]) if len(so_far) >= FEWEST_FOR_A_LOCKER else ()


def _level_up(tape: Timeline, hand: Played) -> None:
    stakes, level = hand.setup.stakes, f"Level {hand.frames[0].level}"
    ante = f" · Ante {stakes.ante:,}" * bool(stakes.ante)
    tape.chapter(f"{level}: {words.blinds(stakes)}")
    tape.cut("level_up", kicker="Blinds up", heading=level, caption=words.blinds(stakes) + ante)
    tape.show(hand.at_rest(), 0, caller(f"The blinds go to {stakes.small_blind:,} and {stakes.big_blind:,}."))


def _count_chips(tape: Timeline, story: Story, hand: Played, final: bool = False) -> None:
    rows = story.standings(hand)
    tape.cut("standings", kicker=f"After hand {hand.setup.number:,}", heading=story.counts, rows=rows)
    leads = "is level at the top" if rows[0].value == rows[1].value else "ends on top" if final else "leads"
    tape.show(hand.at_rest(after=True), 0, analyst(f"{rows[0].label} {leads}, on {rows[0].value}."))


def _see_off(tape: Timeline, story: Story, hand: Played) -> None:
    for seat, place in sorted(hand.fallen.items(), key=lambda one: -one[1]):
        player, finish = hand.players[seat], words.placed(place)
        tape.cut("bust", seat=seat, player=player, kicker="Knocked out", heading=player.name, caption=f"{finish} place")
        tape.say(caller(f"{player.name} is out, in {finish} place."))
        if rows := _locker(story, hand, seat):
            tape.cut("locker", seat=seat, player=player, kicker=f"Out in {finish}", heading=player.name, rows=rows)
            tape.say(
                analyst(
                    f"{player.name} entered {rows[0].value} hands, and won {words.count(int(rows[1].value), 'pot')}."
                )
            )


def _close(tape: Timeline, story: Story) -> None:
    last = story.hands[-1]
    tape.chapter("The result" if story.whole else "How they stand")
    if story.crown:
        seat = last.stacks.index(max(last.stacks))
        player = last.players[seat]
        rows = _locker(story, last, seat)
        tape.cut(
            "champion",
            seat=seat,
            player=player,
            kicker="Champion",
            heading=player.name,
            caption=boards.basis(player),
            rows=rows,
        )
        tape.show(last.at_rest(after=True))
        tape.sting(STING_MS)
        tape.say(caller(f"{player.name} wins {story.crown}."))
    else:
        _count_chips(tape, story, last, final=story.whole)
    if story.chair is None and (decisions := grading.graded(story.hands)):
        tape.chapter(grading.strand())
        tape.cut("title", kicker="Grading the play", heading=grading.strand(), caption="Every figure is a solver's")
        tape.say(grading.critic("The cards have had their say. Now I have mine."))
        grading.grade_the_play(tape, decisions, most=3)
    end_card(tape)
    tape.say(caller("Thanks for watching."))
