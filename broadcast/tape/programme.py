"""An episode's running order: the line-up, its hands, and what happens between them."""

from broadcast.tape import boards, grading, words
from broadcast.tape.director import direct_hand, every_thought
from broadcast.tape.edit import Row
from broadcast.tape.hands import Played
from broadcast.tape.script import Booth, Heard, analyst, caller
from broadcast.tape.story import LINKED, Story, chairs, choose
from broadcast.tape.timeline import Timeline
from broadcast.tape.titles import LEAGUE, SMALL_PRINT, STING_MS, end_card, open_titles, pick_poster
from broadcast.templatetags.poker import played_by

STANDINGS_EVERY_MS = 4 * 60_000
FEWEST_FOR_A_LOCKER = 5


def run_programme(tape: Timeline, story: Story, heard: Heard) -> None:
    hands = choose(story, heard)
    seen_from = chairs(story, hands)
    # The poster's hand. After the first knock-out, a picture of the table would tell who had gone.
    all_seated = next((at + 1 for at, hand in enumerate(hands) if hand.fallen), None)
    best = max(hands[:all_seated], key=story.worth)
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


def _open(tape: Timeline, story: Story, hands: list[Played]) -> None:
    edit, first = tape.edit, story.hands[0] if story.whole else hands[0]
    rows, seat = boards.line_up(first), story.chair
    edit.title, edit.subtitle, edit.tournament, edit.chair = story.title, story.caption, story.tournament, seat
    cast = "\n".join(words.one_line(f"{row.label}: {row.note}") for row in rows) if story.whole else ""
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
            caption=played_by(player),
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
