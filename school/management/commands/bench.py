from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from engine.errors import InputError
from league.minds.kinds import KINDS
from league.minds.lineup import asked
from league.minds.mind import CannotPlayError
from league.terminal.command import LeagueCommand, jobs_of, progress_bar, within
from league.terminal.styles import add_style_arguments, style_from
from school.bench import board, options, terminal
from school.bench.experiment import run_experiment, styles_for
from school.bench.pack import SHIPPED, WHOLE_PACK, open_pack, path_of
from school.bench.report import report_html
from school.bench.runs import find_run, gate_pack, missing_references, open_run
from school.bench.sanity import sit_sanity
from school.bench.scoring import compare
from school.bench.sitting import StoppedError, sit


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        job = jobs_of(parser)
        run = job("run", "score a mind; an unfinished run with the same manifest is resumed")
        gate = job("gate", "sit a whole pack against the pass mark; a remote seat sits a private one")
        experiment = job("experiment", "compare ways of asking one model, on identical spots")
        sanity = job("sanity", "ten spots with obvious answers")
        for one in (run, gate, experiment, sanity):
            options.add_mind(one)
            add_style_arguments(one)
        for one in (run, gate, experiment):
            options.add_limits(one)
        for one in (run, gate):
            one.add_argument("--fresh", action="store_true", help="start again, rather than resume")
        options.add_extent(run, spots=None, samples=1)
        options.add_extent(experiment, spots=60, samples=2)
        options.add_variants(experiment)

        job("compare", "the paired difference between two runs").add_argument("runs", nargs=2, metavar="RUN")
        job("show", "a finished run's scores").add_argument("run", metavar="RUN", help="its id, or `last`")
        job("board", "the leaderboard").add_argument("--pack", default=SHIPPED)
        report = job("report", "write a run as one HTML file")
        report.add_argument("run", metavar="RUN", help="its id, or `last`")
        report.add_argument("--out", type=Path, required=True, metavar="FILE")
        build = job("build", "make a private pack; an interrupted build carries on")
        build.add_argument("name", nargs="?", default="private", help="default: private")
        build.add_argument("--spots", type=within(4, 5000), default=WHOLE_PACK)
        build.add_argument("--seed", help="deal from this seed (default: a fresh secret one)")

    def run(self, job: str, **given: Any) -> Any:
        self.job, resume = job, f"The same command{', without --fresh,' * bool(given.get('fresh'))} carries on."
        try:
            return getattr(self, f"_{job}")(**given)
        except StoppedError as reason:
            raise InputError(f"{reason} The answers so far are kept. {resume}") from None
        except CannotPlayError as reason:
            raise InputError(str(reason)) from None
        except KeyboardInterrupt:
            raise InputError(f"Interrupted. {resume}") from None

    def show(self, result: Any) -> None:
        terminal.SHOWN[self.job](result)

    def _run(self, mind: str, fresh: bool, pack: str | None = None, **given: Any) -> Any:
        entrant = options.entrant_from(mind, given)
        chosen = open_pack(pack) if pack else gate_pack(entrant)
        run = open_run(entrant, chosen, options.terms_from(given), options.limits_from(given), fresh=fresh)
        with progress_bar("Spots") as progress:
            sit([run], progress)
        return run.summary

    _gate = _run

    def _experiment(self, mind: str, pack: str, seed: str, vary: list[str], **given: Any) -> Any:
        terms, limits = options.terms_from(given, quiz=False), options.limits_from(given)
        entrant, styles = options.entrant_from(mind, given), styles_for(terms.style, options.varied(vary))
        with progress_bar("Spots") as progress:
            return run_experiment(entrant, open_pack(pack), terms, styles, seed, limits, progress)

    def _sanity(self, mind: str, **given: Any) -> Any:
        terms = options.terms_from(given, quiz=False)
        entrant = asked(options.entrant_from(mind, given), style_from(given), terms.sampling, terms.persona)
        spots = list(sit_sanity(KINDS[entrant.player.mind].build(entrant.recipe), terms.timeout_s))
        return {"passed": sum(spot.passed for spot in spots), "of": len(spots), "spots": spots}

    def _compare(self, runs: list[str], **_: Any) -> Any:
        return compare(*map(find_run, runs))

    def _show(self, run: str, **_: Any) -> Any:
        return find_run(run).summary

    def _board(self, pack: str, **_: Any) -> Any:
        chosen = open_pack(pack)
        for reference in missing_references(chosen):
            sit([reference])
        return {track: [run.summary for run in runs] for track, runs in board.tracks(chosen.hash).items()}

    def _report(self, run: str, out: Path, **_: Any) -> Any:
        found = find_run(run)
        self._board(found.pack)
        out.write_text(report_html(found), encoding="utf-8")
        return {"run": found.id, "file": str(out)}

    def _build(self, name: str, spots: int, seed: str | None, **_: Any) -> Any:
        from school.bench.building import build_pack  # The solver is slow to load, and most jobs do without it.

        if (path := path_of(name)).exists():
            raise InputError(f"There is already a pack called {name}. Choose another name.")
        with progress_bar("Spots") as progress:
            build_pack(path, name, spots, seed, lambda found: progress(found, spots))
        return {"pack": name, "spots": spots, "hash": open_pack(name).hash, "file": str(path)}
