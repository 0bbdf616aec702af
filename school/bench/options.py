"""The command line's options for a run, and what they come to."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.errors import InputError
from engine.files import read_text
from league.minds.kinds import Entrant
from league.minds.lineup import entrant_for
from league.minds.mind import UNPRINTABLE
from league.minds.model.style import CHOICES, Sampling
from league.terminal.command import within
from league.terminal.styles import style_from
from school.bench.experiment import FACTORS
from school.bench.limits import Limits
from school.bench.pack import SHIPPED
from school.bench.runs import Terms

MOST_PROMPT_CHARACTERS = 50_000
USUAL_VARIANTS = ["decisions=flat,hierarchical", "sizes=2,4"]


def add_mind(parser: ArgumentParser) -> None:
    minds = "model:NAME, agent:URL, chart:FILE, a pro, or a reference: book, engine, machine, always-call, random"
    parser.add_argument("--mind", required=True, help=minds)
    add_asking(parser, temperature=0.0)
    parser.add_argument("--probabilities", action="store_true", help="also ask how often it would take each action")
    parser.add_argument("--timeout", type=within(1, 3600, float), default=Terms().timeout_s, metavar="SECONDS")


def add_asking(parser: ArgumentParser, temperature: float) -> None:
    parser.add_argument("--prompt", type=Path, metavar="FILE", help="a standing prompt, put before the league's rules")
    parser.add_argument("--temperature", type=within(0, 2, float), default=temperature, help="default: %(default)g")
    parser.add_argument("--reasoning-effort", default="", metavar="LEVEL", help="sent as it is, such as low or high")
    parser.add_argument("--max-tokens", type=within(16, 1_000_000), default=0, help="an answer (default: as needed)")


def add_limits(parser: ArgumentParser) -> None:
    parser.add_argument("--concurrency", type=within(1, 64), default=Limits().concurrency, help="default: 4")
    parser.add_argument("--max-cost", type=within(0, 1_000_000, float), metavar="DOLLARS", help="stop before this")
    parser.add_argument(
        "--price", nargs=2, type=within(0, 10_000, float), metavar=("IN", "OUT"), help="dollars a million tokens"
    )


def add_extent(parser: ArgumentParser, spots: int | None, samples: int) -> None:
    parser.add_argument("--pack", default=SHIPPED, help=f"default: {SHIPPED}")
    parser.add_argument(
        "--spots", type=within(1, 5000), default=spots, help=f"the first so many (default: {spots or 'all'})"
    )
    parser.add_argument("--samples", type=within(1, 100), default=samples, help=f"of each (default: {samples})")


def add_variants(parser: ArgumentParser) -> None:
    factors = f"one of {', '.join(FACTORS)}, with its values (default: {' and '.join(USUAL_VARIANTS)})"
    parser.add_argument("--vary", action="append", metavar="FACTOR=A,B", help=factors)
    parser.add_argument("--seed", default="1", help="fixes the order in which variants are asked (default: 1)")


def entrant_from(mind: str, given: dict[str, Any]) -> Entrant:
    entrant = entrant_for(mind)
    for name in ("prompt", "probabilities", "temperature", "reasoning_effort", "max_tokens", *CHOICES):
        if given[name] and entrant.player.mind != "model":
            raise InputError(f"--{name.replace('_', '-')} is for a model, and {entrant.player.name} reads no prompt.")
    return entrant


def terms_from(given: dict[str, Any], quiz: bool = True) -> Terms:
    return Terms(
        spots=given.get("spots"),
        samples=given.get("samples", 1),
        style=replace(style_from(given), quiz=quiz, probabilities=given["probabilities"]),
        sampling=sampling_from(given),
        persona=prompt_from(given),
        timeout_s=given["timeout"],
    )


def sampling_from(given: dict[str, Any]) -> Sampling:
    return Sampling(given["temperature"], given["reasoning_effort"], given["max_tokens"])


def prompt_from(given: dict[str, Any]) -> str | None:
    return _prompt_in(given["prompt"]) if given["prompt"] else None


def limits_from(given: dict[str, Any]) -> Limits:
    return Limits(given["concurrency"], given["max_cost"], given["price"] and tuple(given["price"]))


def varied(settings: list[str] | None) -> dict[str, list[str]]:
    factors = {}
    for setting in settings or USUAL_VARIANTS:
        name, _, values = setting.partition("=")
        if name not in FACTORS or not values:
            raise InputError(f"Write --vary like {USUAL_VARIANTS[0]}. It can vary {', '.join(FACTORS)}.")
        factors[name] = values.replace(",", " ").split()
    return factors


def _prompt_in(path: Path) -> str:
    """The same prompt, and so the same manifest, however its lines end."""
    prompt = "\n".join(read_text(path, most_mb=1).strip().splitlines())
    if UNPRINTABLE.search(prompt):
        raise InputError(f"{path} is not plain text. Save it as UTF-8.")
    if not 0 < len(prompt) <= MOST_PROMPT_CHARACTERS:
        raise InputError(f"{path} has {len(prompt):,} characters, and a prompt takes 1 to {MOST_PROMPT_CHARACTERS:,}.")
    return prompt
