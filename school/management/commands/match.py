from argparse import ArgumentParser
from typing import Any

from rich.table import Table

from engine.errors import InputError
from league.minds.lineup import entrant_for
from league.minds.model.style import Sampling
from league.terminal.command import LeagueCommand, console, within
from league.terminal.playing import play_out
from league.terminal.styles import add_style_arguments, style_from
from school.bench.options import add_asking, prompt_from, sampling_from
from school.matches.duplicate import LEAST_DEALS, asked_alike, open_match, settle
from school.matches.models import Match, Outcome

HANDS = 200


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("minds", nargs="*", metavar="MIND", help="two of them; results are the first's")
        parser.add_argument("--hands", type=within(4, 1_000_000), help=f"in its two games together (default: {HANDS})")
        parser.add_argument("--seed", help="deal from this seed (default: a fresh one)")
        parser.add_argument("--stack", type=within(5, 200), help="in big blinds (default: 100)")
        parser.add_argument("--resume", metavar="MATCH", help="carry on with a match that was interrupted, or `last`")
        add_style_arguments(parser)
        add_asking(parser, Sampling().temperature)

    def run(self, minds: list[str], hands: int | None, seed: str | None, stack: int | None, **options: Any) -> Outcome:
        sampling, prompt = sampling_from(options), prompt_from(options)
        if name := options["resume"]:
            if minds or hands or seed or stack or prompt or sampling != Sampling():
                raise InputError("--resume carries on as the match began, so it takes no minds and no other option.")
            if not (match := (Match.objects.all() if name == "last" else Match.objects.filter(id=name)).first()):
                raise InputError(f"There is no match {name!r}.")
        elif len(minds) != 2:
            raise InputError("A match needs two minds, as in `league match model:NAME machine`.")
        else:
            first, second = asked_alike(list(map(entrant_for, minds)), style_from(options), sampling, prompt)
            match = open_match(first, second, hands or HANDS, seed, stack or 100)
        match.first, match.second = play_out([match.first, match.second], f"league match --resume {match.id}")
        return settle(match)

    def show(self, result: Outcome) -> None:
        first, second = result.minds
        table = Table(f"{first.name} against {second.name}, {result.hands:,} hands")
        table.add_column("bb/100", justify="right")
        table.add_column("95% interval", justify="right")
        for title, won in result.estimates.items():
            table.add_row(title, f"{won.bb_per_100:+.1f}", "{:+.1f} to {:+.1f}".format(*won.ci) if won.ci else "")
        console.print(table)
        if result.hands < 2 * LEAST_DEALS:
            console.print(f"It takes at least {2 * LEAST_DEALS} hands to name a winner.")
        else:
            console.print(f"{result.winner} is ahead." if result.winner else "These hands do not tell them apart.")
        if result.simulated:
            console.print("Both play known charts, so the last row is simulated from the charts themselves.")
        elif result.saving:
            console.print(f"Raw profit would need {result.saving:,.1f} times as many hands for that interval.")
        for side in result.minds:
            if side.fallbacks:
                console.print(f"{side.name} gave no playable answer {side.fallbacks:,} times in {side.decisions:,}.")
        console.print(f"Its page is /matches/{result.match}/ on the site.")
