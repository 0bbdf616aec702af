import re
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.files import read_lines
from engine.log.verify import Report, verify
from league.terminal.command import LeagueCommand, console

MOST_LINE_MB = 100  # A trace holds a whole reply, escaped.


class Command(LeagueCommand):
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a JSONL export")
        parser.add_argument(
            "--last-hash",
            help="the hash on a game's page or the fingerprint on a tournament's, which a rewritten log cannot match",
        )
        parser.add_argument(
            "--unfinished", action="store_true", help="accept a log exported while its game was playing"
        )

    def run(self, file: Path, last_hash: str | None, unfinished: bool, **_: Any) -> Report:
        given = (last_hash or "").strip().lower()
        if last_hash is not None and not re.fullmatch("[0-9a-f]{64}", given):  # An unset shell variable, say.
            raise InputError("--last-hash takes the whole hash: 64 letters and digits.")
        report = verify(read_lines(file, MOST_LINE_MB), unfinished)
        if report.entrants and given == report.digest:
            raise InputError(
                "That digest matches the hands, but covers no name or prize. Give the event's fingerprint."
            )
        if last_hash and given not in (report.last_hash, report.fingerprint or None):
            raise InputError(
                f"Event {report.events}: its hash is {report.last_hash}, not the one given. This is another log."
            )
        return report

    def show(self, report: Report) -> None:
        console.print(
            f"Game {report.game!r} verifies: {report.events:,} events chained ({report.withheld:,} withheld), "
            f"{report.hands:,} decks dealt again, {report.actions:,} actions replayed."
        )
        if report.entrants:
            console.print(
                f"Every seat, place and prize of its {report.entrants:,} entrants follows from the seed. "
                f"First place: {', '.join(report.winners)}.\nDigest: {report.digest}\n"
                f"Fingerprint: {report.fingerprint}",
                soft_wrap=True,
            )
        if report.entrants and report.game.startswith("final-"):
            console.print(f"Seal: {report.seal}", soft_wrap=True)
        if report.unseeded_hands:
            cause = "A sealed chart played" if report.sealed else f"This Room's seed policy is {report.seed_reveal}"
            console.print(
                f"{cause}, so {report.unseeded_hands:,} hands have no seed here. Their betting, showdowns and pots are "
                "checked. That their cards came from the committed decks is not."
            )
        if report.seed_reveal:
            console.print("It is a Room's log, so hole cards and reasons are withheld: only their digests are chained.")
        if report.seed_chosen:
            console.print("Its seed was chosen, so whoever chose it could know the cards.")
        if not report.closed:
            console.print("It is unfinished, so a hand in progress has only its chain checked.")
        console.print(f"Last hash: {report.last_hash}", soft_wrap=True)
