import json
import time
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.utils.module_loading import import_string
from msgspec import Struct

from engine.errors import InputError
from engine.files import read_text
from house.integrity import evaluating, imports, look, reviews, stored, tells, terminal, windows
from house.integrity.contract import DEADLINE_S
from house.integrity.histories import MOST_MB, hands_in
from house.integrity.models import Window
from house.integrity.moves import Use
from house.integrity.scoring import Score, objection, score, weights_for
from league.terminal.command import LeagueCommand, console, prepare_database, within

USAGE = {
    "score": "FILE",
    "import": "FILE",
    "forget": "IMPORT",
    "window": "",
    "corpus": "",
    "register": "NAME URL",
    "evaluate": "[WINDOW]",
    "look": "USER|FILE",
    "train": "FOLDER",
}
SHOWN: dict[str, Callable[[Any], None]] = {
    "window": terminal.show_window,
    "corpus": terminal.show_window,
    "evaluate": terminal.show_ranking,
    "look": terminal.show_look,
    "train": terminal.show_trials,
}


class Scored(Struct):
    risk_scores: list[float]
    labels: list[float | bool]  # A data frame writes 1.0, or true.
    actor_groups: list[str | int | None]


class Command(LeagueCommand):
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        jobs = "; ".join(f"{job} {words}".strip() for job, words in USAGE.items())
        parser.add_argument("job", choices=USAGE, metavar="JOB", help=jobs)
        parser.add_argument("words", nargs="*", metavar="ARGUMENT")
        parser.add_argument("--credit", default="", help="import: whose hands these are; it is published")
        parser.add_argument("--consent", default="", help="import: on what ground its people's play may be used")
        parser.add_argument("--bot", action="append", default=[], metavar="NAME", help="import: a player that is a bot")
        parser.add_argument("--prize", type=within(0, 10**9), default=evaluating.PRIZE, help="evaluate: in chips")
        parser.add_argument(
            "--seconds", type=within(0.1, DEADLINE_S, float), default=DEADLINE_S, help="evaluate: limit"
        )
        parser.add_argument("--player", help="look: who, in a PHH file")
        parser.add_argument("--out", type=Path, help="corpus: also write it here; train: in place of the shipped model")
        parser.add_argument(
            "--leave-out", default="*rare*", metavar="GLOB", help="train: files that are no fair sample"
        )
        parser.add_argument("--hands", type=within(100, 20_000), default=1000, help="train: how many the charts play")

    def run(self, job: str, words: list[str], **options: Any) -> Any:
        self.job, wanted = job, USAGE[job].split()
        if not sum("[" not in word for word in wanted) <= len(words) <= len(wanted):
            raise InputError(f"The form is: league integrity {job} {USAGE[job]}".strip())
        if job == "score":
            return score_file(Path(words[0]))
        if job == "train":
            rebuild = import_string("house.integrity.trials.rebuild")  # Late, since it loads scikit-learn.
            return rebuild(
                Path(words[0]), options["leave_out"] or "-", options["hands"], options["out"] or stored.SHIPPED
            )
        if job == "look" and options["player"]:
            return look_in_file(Path(words[0]), options["player"])
        prepare_database()
        match job, *words:
            case "import", file:
                kept = imports.add(
                    read_text(Path(file), MOST_MB), options["credit"], options["consent"], options["bot"]
                )
                people = sum(not actor.bot for actor in imports.pool_of(kept))
                message = f"Import {kept.id} holds {kept.hands:,} hands, with {people} people."
                return {"import": kept.id, "hands": kept.hands, "people": people, "message": message}
            case "forget", number:
                if not number.isdecimal() or len(number) > 15:
                    raise InputError("An import is named by its number.")
                imports.forget(int(number))
                return {"message": f"Import {number} is forgotten, and every window that used it erased."}
            case "register", name, url:
                detector = evaluating.register(name, url)
                return {"detector": detector.id, "message": f"{detector} is detector {detector.id}."}
            case "evaluate", *named:
                return evaluate(named, options["prize"], options["seconds"])
            case "look", name:
                return look_at(name)
        return build("live", None) if job == "window" else build("corpus", options["out"])

    def show(self, result: Any) -> None:
        SHOWN.get(self.job, lambda told: console.print(told["message"]))(result)


def score_file(path: Path) -> dict[str, Any]:
    text = read_text(path, most_mb=16)
    try:
        given = msgspec.convert(json.loads(text), Scored)  # Python writes NaN, which earns zero like any bad score.
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} must be JSON with risk_scores, labels and actor_groups: {error}.") from None
    if not given.labels or len(given.labels) != len(given.actor_groups):
        raise InputError(f"{path} needs one label and one actor group for each item, and at least one item.")
    if not set(given.labels) <= {0, 1}:
        raise InputError(f"In {path}, labels must be 0 for a person or 1 for a bot.")
    fault = objection(given.risk_scores, len(given.labels))
    actors = [(at,) if one in (None, "") else one for at, one in enumerate(given.actor_groups)]  # A blank stands alone.
    marks = Score() if fault else score(given.risk_scores, given.labels, weights_for(given.labels, actors))
    parts = marks.average_precision_skill, marks.recall_at_fpr_05, marks.brier_skill
    why = fault or "Average-precision skill {:.4f}, recall at 5% {:.4f}, Brier skill {:.4f}".format(*parts)
    return msgspec.structs.asdict(marks) | {"fault": fault, "message": f"Reward {marks.reward:.4f}. {why}."}


def build(use: Use, out: Path | None) -> dict[str, Any]:
    window, gates = built = windows.build(use)
    if window is None:
        return {"window": None, "gates": gates, "message": built.refusal}
    if out:
        out.write_bytes(msgspec.json.encode(windows.corpus_file(window)))
    facts = {"window": window.name, "items": window.size, "status": window.status, "dataset_hash": window.dataset_hash}
    return facts | {"gates": gates, "message": f"{window} has {window.size:,} items, and is {window.status}."}


def evaluate(named: list[str], prize: int, seconds: float) -> dict[str, Any]:
    evaluating.entrants()
    if not named:
        if not (built := build("live", None))["window"]:
            return built
        named = [built["window"]]
    if (window := Window.objects.filter(name=named[0]).first()) is None:
        raise InputError(f"There is no window {named[0]!r}.")
    evaluation = evaluating.open_evaluation(window, prize, seconds)
    again = "A window is evaluated once, and this is its earlier result. " * bool(evaluation.closed_at)
    while not evaluation.closed_at:  # A running server's worker may have got to it first.
        evaluating.evaluate(evaluation.id)
        time.sleep(0.1)
        evaluation.refresh_from_db()
    answers, winner, page = evaluation.answers.all(), evaluation.winner, evaluation.get_absolute_url()
    outcome = f"{winner} wins {evaluating.shares(evaluation.prize)[0]:,} chips." if winner else "Nobody wins."
    return {
        "evaluation": evaluation.id,
        "window": window.name,
        "winner": winner and winner.name,
        "ranking": [{"detector": one.detector.name, **one.score, "fault": one.fault} for one in answers],
        "message": f"{again}{evaluation.void or outcome} It is on the site, at {page}",
    }


def look_at(name: str) -> look.Report:
    if (owner := User.objects.filter(username=name, seats__mind="person").first()) is None:
        raise InputError(f"Nobody called {name!r} has sat as a person. For a PHH file, add --player NAME.")
    return msgspec.convert(reviews.take_look(owner.pk).report, look.Report)


def look_in_file(path: Path, player: str) -> look.Report:
    hands = (hand.of(lambda actor: actor.name == player) for hand in hands_in(read_text(path, MOST_MB)))
    for record in tells.records(hands).values():
        return look.report(record, stored.load().look)
    raise InputError(f"Nobody in these hands is called {player!r}.")
