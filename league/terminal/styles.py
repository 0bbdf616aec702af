"""The options that say how models are asked, for every command that seats one."""

from argparse import ArgumentParser
from typing import Any

from league.minds.model.style import CHOICES, Style, table_style

HELP = {
    "track": "strategy tells a model what hand it holds (default: raw)",
    "decisions": "any amount, one pick from a menu, or a family and then a size (default: free)",
    "view": "how the table is written out (default: prose)",
}


def add_style_arguments(parser: ArgumentParser) -> None:
    for name, choices in CHOICES.items():
        parser.add_argument(f"--{name}", choices=choices, help=HELP[name])


def style_from(options: dict[str, Any]) -> Style:
    return table_style(**{name: options[name] for name in CHOICES})
