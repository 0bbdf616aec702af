from argparse import ArgumentParser
from typing import Any

from rich.table import Table

from engine.errors import InputError
from league.minds.lineup import lineup
from league.minds.mind import CannotPlayError
from league.minds.model.doctor import Diagnosis, diagnose
from league.minds.model.endpoint import endpoint_for
from league.terminal.command import LeagueCommand, asides, console


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("model", nargs="?", help="a model at OPENAI_BASE_URL (default: every OPENAI_PLAYERn)")

    def run(self, model: str | None, **_: Any) -> list[Diagnosis]:
        if model:
            endpoints = [endpoint_for(model.removeprefix("model:"))]
        else:
            recipes = [entrant.recipe for entrant in lineup() if "model" in entrant.recipe]
            endpoints = list(dict.fromkeys(endpoint_for(recipe["model"], recipe["slot"]) for recipe in recipes))
        if not endpoints:
            raise InputError(
                "No model is seated. Set OPENAI_BASE_URL and OPENAI_PLAYER2 in .env, or give a model's name."
            )
        try:
            with asides.status("Asking for a trial decision"):
                return [diagnose(endpoint) for endpoint in endpoints]
        except CannotPlayError as reason:
            raise InputError(str(reason)) from None

    def show(self, diagnoses: list[Diagnosis]) -> None:
        for found in diagnoses:
            verdict = "ready to play" if found.healthy else "not ready, and would only check or fold"
            console.print(
                f"\n{found.model} at {found.host}: {verdict}", style="bold green" if found.healthy else "bold red"
            )
            table = Table("Protocol", "Answered", "Seconds", "Tokens", "Detail")
            for trial in found.trials:
                answered = "yes" if trial.answered else "no"
                table.add_row(
                    trial.protocol, answered, f"{trial.seconds:.1f}", str(trial.tokens or "unknown"), trial.detail
                )
            console.print(table, *found.advice, sep="\n")
