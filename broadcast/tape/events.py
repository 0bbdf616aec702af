"""A tournament as four episodes. Its hands are sifted on the tape, and only the likely ones are dealt again."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from heapq import nlargest

from broadcast.overlay import studio
from broadcast.tape import boards
from broadcast.tape.edit import Row
from broadcast.tape.hands import Played
from broadcast.tape.story import Story
from engine.errors import InputError
from engine.log import events as ev
from house.tournaments.models import Tournament
from house.tournaments.record import Record

PARTS = {
    "day-one-1": "Day One, Part 1",
    "day-one-2": "Day One, Part 2",
    "play-down": "The Play-Down",
    "final-table": "The Final Table",
}
PLAY_DOWN_TABLES, SHORTLIST = 3, 100


class Event:
    def __init__(self, tournament: Tournament) -> None:
        if not tournament.finished:
            raise InputError(
                f"{tournament} {'was called off' if tournament.called_off else 'has not aired to its end'}."
            )
        self.tournament, self.record, self.censor = tournament, Record(tournament), studio.censor()
        self.field, self.taped = self.record.field, list(self.record.tape)

    @cached_property
    def results(self) -> list[dict[int, int]]:
        """For each hand, what its entrants had afterwards: what they brought to their next one."""
        final = ev.each(self.record.taped(len(self.taped)).events, ev.HandClosed)[0].stacks
        coming = defaultdict(int, zip(self.taped[-1].seated, final, strict=True))
        results = []
        for hand in reversed(self.taped):
            results.append({entrant: coming[entrant] for entrant in hand.seated})
            coming.update({entrant: stack for entrant, _, stack in hand.players})
        return results[::-1]

    @cached_property
    def left(self) -> list[int]:
        """As each hand is dealt."""
        counts = [len(self.field)]
        for result in self.results[:-1]:
            counts.append(counts[-1] - list(result.values()).count(0))
        return counts

    @cached_property
    def parts(self) -> dict[str, range]:
        """Indexes of hands. A small field has no hands in the early parts."""
        seats, dealt = self.tournament.format.seats, len(self.taped)
        final = next((at for at, hand in enumerate(self.taped) if len(hand.players) == self.left[at]), dealt)
        few = min(PLAY_DOWN_TABLES * seats, (len(self.field) + seats) // 2)
        down = min(final, next((at for at, left in enumerate(self.left) if left <= few), final))
        spans = range(down // 2), range(down // 2, down), range(down, final), range(final, dealt)
        return {part: span for part, span in zip(PARTS, spans, strict=True) if span}

    def story(self, part: str) -> Story:
        if not (span := self.parts.get(part)):
            raise InputError(f"{self.tournament} had too few entrants for {PARTS[part]}.")
        final, name = part == "final-table", str(self.tournament)
        picked = span if final else sorted({*nlargest(SHORTLIST, span, self._promise), span[-1]})
        caption = f"{len(self.field):,} entered" + f", {self.left[span[0]]:,} are left" * bool(span[0])
        story = Story(f"{name}: {PARTS[part]}", PARTS[part], caption, [*map(self._played, picked)], self._standings)
        story.tournament, story.uncut, story.whole = name, final, final
        story.counts, story.crown = "Chip counts" if final else "Chip leaders", name * final
        return story

    def _promise(self, at: int) -> float:
        """Big swings, knock-outs, and players whom the audience knows."""
        hand, result = self.taped[at], self.results[at]
        swings = {entrant: abs(result[entrant] - stack) / hand.stakes.big_blind for entrant, _, stack in hand.players}
        known = sum(swing for entrant, swing in swings.items() if self.field[entrant].origin != "field")
        return max(swings.values()) + 2 * known + 30 * (0 in result.values())

    def _played(self, at: int) -> Played:
        dealt = self.record.hand(at + 1)
        wall = f"Table {dealt.table + 1} · {self.left[at]:,} of {len(self.field):,} left"
        hand = Played(dealt.opening, dealt.events, self.censor, wall)
        for seat, (entrant, _, _) in zip(hand.setup.order, self.taped[at].players, strict=True):
            if not self.results[at][entrant]:
                hand.places[seat] = self.field[entrant].place or 0
        return hand

    def _standings(self, hand: Played) -> tuple[Row, ...]:
        return boards.by_chips(self._stacks(hand.setup.number), hand.setup.stakes.big_blind)

    def _stacks(self, hands_dealt: int) -> Iterator[tuple[ev.Player, int]]:
        stacks = dict.fromkeys(range(len(self.field)), self.tournament.format.stack)
        for result in self.results[:hands_dealt]:
            stacks.update(result)
        return ((self.censor.player(self.field[entrant].player, entrant), stack) for entrant, stack in stacks.items())
