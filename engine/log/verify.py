"""Check a JSONL log with nothing but the log: its chain, every deck, and every ruling."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine import deck
from engine.dealer import CommittedHand, hand_id
from engine.errors import InputError
from engine.log import chain, tournament
from engine.log import events as ev
from engine.log.audience import SEEDS, in_room
from engine.log.unseeded import UnseededHand
from engine.rules.betting import MAX_CHIPS
from engine.rules.structure import Setup


class Withheld(ev.Event, frozen=True):
    """Stands for an event of which the log has only a digest."""

    kind: type[ev.Event]


Numbered = tuple[int, ev.Event]
SEEDS_IN_MEMORY = 1 << 20  # Bytes.


class BadLogError(InputError):
    def __init__(self, seq: int, fault: str) -> None:
        super().__init__(f"Event {seq}: {fault}.")
        self.seq = seq


class Report(Struct):
    game: str = ""
    events: int = 0
    withheld: int = 0
    hands: int = 0  # Dealt again from their seeds.
    unseeded_hands: int = 0  # Replayed from the cards on show, because their seeds are withheld.
    actions: int = 0
    closed: bool = False
    seed_chosen: bool = False
    sealed: bool = False  # Seeds are withheld for a sealed chart.
    seed_reveal: ev.SeedReveal | None = None  # A Room's policy.
    last_hash: str = chain.GENESIS
    digest: str = ""  # Of the rulings on show alone, so the same seed and actions always give the same one.
    entrants: int = 0  # Of a whole tournament, whose digest is its tape's.
    winners: tuple[str, ...] = ()
    fingerprint: str = ""
    seal: str = ""  # What a final that was dealt beforehand commits to.


def verify(lines: Iterable[str], unfinished: bool = False) -> Report:
    """Raise BadLogError at the first bad event. `unfinished` accepts a log exported while its game was playing."""
    report = Report()
    events = _unchain(lines, report)
    _, opening = next(events, (0, None))
    if isinstance(opening, tournament.TournamentOpened):
        return _verify_tournament(opening, list(events), report)
    if not isinstance(opening, ev.GameOpened):
        raise BadLogError(1, "a log starts with game_opened" if report.events else "missing. The log is empty")
    with SpooledTemporaryFile(SEEDS_IN_MEMORY) as seeds:
        audit = _Audit(opening, report, seeds)
        for seq, event in events:
            audit.take(seq, event)
    if not report.closed and not unfinished:
        fault = "missing. The log ends before its game does: it was cut short, or exported mid-game (--unfinished)"
        raise BadLogError(report.events + 1, fault)
    report.digest = audit.digest.hexdigest()
    return report


def _verify_tournament(opening: tournament.TournamentOpened, logged: list[Numbered], report: Report) -> Report:
    """Direct the whole event again from its seed and its decisions, and expect the same log."""
    seq, seed = next(((seq, one.seed) for seq, one in logged if isinstance(one, ev.MasterSeedRevealed)), (0, None))
    if seed is None:
        raise BadLogError(report.events + 1, "missing. The log ends before the tournament's seed is revealed")
    if deck.commitment(seed, "game") != opening.commitment:
        raise BadLogError(seq, "the master seed is not the one the tournament committed to")
    for due, (seq, _) in enumerate(logged, 2):
        if seq != due:  # The fingerprint would not cover it.
            raise BadLogError(due, "a tournament's log has no such event, and withholds none")
    events = [event for _, event in logged]
    decisions = tournament.decisions_in_log(events)
    again = tournament.replay(opening, seed, decisions)
    for seq, event in [(1, opening), *logged, (report.events + 1, None)]:
        try:
            ruled = next(again, None)
        except InputError as error:
            raise BadLogError(seq, f"against the rules: {error}") from None
        if event != ruled:
            raise BadLogError(seq, f"it does not follow from the seed; expected {msgspec.json.encode(ruled).decode()}")
    hands, places = ev.each(events, tournament.HandPlayed), ev.each(events, tournament.Placed)
    report.game, report.seed_chosen, report.closed = opening.game, opening.seed_chosen, True
    report.hands, report.actions = len(hands), sum(len(played.hand.actions) for played in hands)
    report.entrants, report.digest = len(opening.players), ev.each(events, tournament.Paid)[0].digest
    report.fingerprint = tournament.fingerprint(opening, decisions.clock, report.digest)
    report.seal = deck.commitment(seed, report.digest)
    report.winners = tuple(opening.players[placed.entrant].name for placed in places if placed.place == 1)
    return report


def _unchain(lines: Iterable[str], report: Report) -> Iterator[Numbered]:
    decoder = msgspec.json.Decoder(chain.LogLine)
    for seq, text in enumerate(filter(str.strip, lines), 1):
        try:
            line = decoder.decode(text)
            body = "" if line.event is None else chain.canonical(line.event)
            own = chain.digest(line.salt, body) if body else line.withheld
            as_exported = chain.Link(line.seq, line.type, body, line.salt, line.hash).line(line.at, withheld=False)
            if text != as_exported:
                json.loads(text, object_pairs_hook=_refuse_repeats)
        except (ValueError, RecursionError) as error:
            raise BadLogError(seq, f"not a log line ({error})") from None
        if line.seq != seq:
            raise BadLogError(seq, f"missing or out of order; event {line.seq} stands in its place")
        if line.hash != chain.chained(report.last_hash, seq, line.type, own):
            raise BadLogError(seq, "altered; its hash does not follow from its content and the event before")
        if report.closed:
            raise BadLogError(seq, "comes after the game closed")
        report.events, report.last_hash = seq, line.hash
        if event := _read(line, report):
            yield seq, event


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    """Only a key's last value is hashed, and another reader might take its first."""
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key appears twice")


def _read(line: chain.LogLine, report: Report) -> ev.Event | None:
    known = ev.TYPES.get(line.type)
    if line.event is None:
        report.withheld += 1
        return Withheld(known) if known and known.scope != "house" else None
    if line.event.get("type") != line.type:
        raise BadLogError(line.seq, "its two types disagree")
    if line.seq == 1 and line.event.get("version") != ev.LOG_VERSION:
        raise BadLogError(1, f"log version {line.event.get('version')!r} is not one this release reads")
    try:
        return msgspec.convert(line.event, known) if known else None
    except msgspec.ValidationError as error:
        raise BadLogError(line.seq, f"not a valid {line.type} event ({error})") from None


class _Audit:
    """Holds one hand's rulings until its seed is revealed or withheld, then plays it again."""

    def __init__(self, opening: ev.GameOpened, report: Report, seeds: IO[bytes]) -> None:
        self.opening, self.report = opening, report
        self.due: Setup | None = opening.structure.first_hand(len(opening.players))
        self.level = 1
        self.rulings: list[Numbered] = []
        self.seeds = seeds  # Each waits for the master seed, which comes last.
        self.ended = False  # The master seed has been revealed, or withheld.
        self.first_withheld_seed = 0
        self.decided: ev.Decided | None = None
        self.digest = hashlib.sha256()
        report.game, report.seed_chosen, report.seed_reveal = opening.game, opening.seed_chosen, opening.seed_reveal

    def take(self, seq: int, event: ev.Event) -> None:
        if issubclass(event.kind if isinstance(event, Withheld) else type(event), ev.Ruling):
            if self.ended:
                raise BadLogError(seq, "play goes on after the master seed was revealed")
            self.rulings.append((seq, event))
        if isinstance(event, ev.Ruling):
            self.digest.update(chain.canonical(msgspec.to_builtins(event)).encode())
        match event:
            case ev.HandOpened() if self.opening.structure.directed:
                self._take_call(seq, event.setup)
            case ev.ClockSet():
                self._set_clock(seq, event)
            case Withheld():
                self._do_without(seq, event.kind)
            case ev.GameOpened():
                raise BadLogError(seq, "the game opens twice")
            case ev.Decided():
                self.decided = event
            case ev.Acted():
                if self.decided and (self.decided.seat, self.decided.action) != (event.seat, event.action):
                    raise BadLogError(seq, "the action is not the one its seat decided on")
                self.decided = None
            case ev.SeedRevealed():
                self._deal_again(event.seed)
            case ev.MasterSeedRevealed():
                self._check_master(seq, event.seed)
            case ev.GameClosed():
                if not self.ended and not self.opening.structure.directed:
                    raise BadLogError(seq, "the game closes without revealing its master seed")
                if self.first_withheld_seed and not self._may_withhold(ev.SeedRevealed, closed=True):
                    raise BadLogError(self.first_withheld_seed, "a seed may not be withheld once this Room has closed")
                if event.reason == "finished" and self.due and (self.rulings or self.ended):
                    raise BadLogError(seq, f"the game is called finished with hand {self.due.number} still to play")
                self.report.closed = True

    def _take_call(self, seq: int, setup: Setup) -> None:
        """That the director should have called this hand is for the whole tournament's log to show."""
        seats = [seat for seat, stack in enumerate(setup.stacks) if stack > 0]
        if len(setup.stacks) != len(self.opening.players) or sorted(setup.order) != seats or len(seats) < 2:
            raise BadLogError(seq, "the hand is not dealt to this table's players")
        if not all(0 <= stack <= MAX_CHIPS for stack in setup.stacks):
            raise BadLogError(seq, f"a stack is not from 0 to {MAX_CHIPS:,} chips")
        self.due = setup

    def _set_clock(self, seq: int, said: ev.ClockSet) -> None:
        try:
            level, self.level = self.level, said.level_after(self.level)
        except InputError as error:
            raise BadLogError(seq, str(error)) from None
        if level != self.level and (self.rulings or not self.opening.structure.timed):
            raise BadLogError(seq, "the level may change only between the hands of a timed game")
        if level != self.level and self.due:
            self.due = replace(self.due, stakes=self.opening.structure.stakes_at(self.level))

    def _may_withhold(self, kind: type[ev.Event], closed: bool) -> bool:
        if self.opening.sealed:
            return kind.scope != "public"
        policy = self.opening.seed_reveal
        return policy is not None and not in_room(policy, closed).sees_every(kind.tag())

    def _do_without(self, seq: int, kind: type[ev.Event]) -> None:
        if not self._may_withhold(kind, closed=False):
            raise BadLogError(seq, f"a {kind.tag()} event may not be withheld")
        if kind.tag() in SEEDS:
            self.first_withheld_seed = self.first_withheld_seed or seq
            self.report.sealed, self.ended = bool(self.opening.sealed), self.ended or kind is ev.MasterSeedRevealed
            if self.rulings:
                self._deal_again(None)

    def _deal_again(self, seed: str | None) -> None:
        first, last = self.rulings[0][0], self.rulings[-1][0]
        if self.due is None:
            raise BadLogError(first, "a hand is dealt after the game was decided")
        hand = self._replay(self.due, seed)
        for logged, ruled in zip_longest(self.rulings, hand.events):
            seq, event = logged or (last + 1, None)
            if event not in (ruled, Withheld(type(ruled)) if ruled else None):
                source, expected = "its cards" if seed is None else "its seed", msgspec.json.encode(ruled).decode()
                raise BadLogError(seq, f"hand {self.due.number} does not follow from {source}; expected {expected}")
        if seed is None:
            self.report.unseeded_hands += hand.dealer.over
        else:
            self.report.hands += hand.dealer.over
            self.seeds.write(msgspec.json.encode((last, hand_id(self.due), seed)) + b"\n")
        self.due = self.opening.structure.next_hand(self.due, hand.dealer.stacks, self.level)
        self.rulings = []

    def _replay(self, setup: Setup, seed: str | None) -> CommittedHand:
        seq, structure, seen = self.rulings[0][0], self.opening.structure, [event for _, event in self.rulings]
        try:
            hand = UnseededHand(structure, setup, seen) if seed is None else CommittedHand(structure, setup, seed)
            if self.rulings[0][1] != hand.events[0]:
                return hand  # The wrong seed or stacks: name that, not an action it makes illegal.
            for seq, event in self.rulings:  # noqa: B007
                if isinstance(event, ev.Acted):
                    hand.dealer.act(event.action)
                    self.report.actions += 1
        except InputError as error:
            raise BadLogError(seq, f"against the rules: {error}") from None
        return hand

    def _check_master(self, seq: int, master_seed: str) -> None:
        if deck.commitment(master_seed, "game") != self.opening.commitment:
            raise BadLogError(seq, "the master seed is not the one the game committed to")
        if self.rulings:  # A stopped game's last hand never revealed its own seed.
            self._deal_again(deck.hand_seed(master_seed, hand_id(self.due)) if self.due else "")
        self.seeds.seek(0)
        for revealed_at, name, seed in map(msgspec.json.decode, self.seeds):
            if seed != deck.hand_seed(master_seed, name):
                raise BadLogError(revealed_at, f"hand {name}'s seed does not come from the master seed")
        self.ended = True
