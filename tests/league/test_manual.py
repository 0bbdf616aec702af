import re
import shlex
from argparse import _SubParsersAction

import pytest
from django.core.management import get_commands, load_command_class

from tests.support.needs import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def parsers(parser):
    yield parser
    for action in parser._actions:
        for part in action.choices.values() if isinstance(action, _SubParsersAction) else ():
            yield from parsers(part)


@each_page
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / path if path else page
        assert linked.exists() and (not anchor or anchor in anchors(linked)), f"{path}#{anchor}"


@each_page
def test_every_command_and_option_exists(page):
    for name, rest in re.findall(r"(?m)(?:^|`|\()(?:\./run|league) ([a-z]+)\b([^`#\n)]*)", page.read_text()):
        if name != "test":
            parser = load_command_class(get_commands()[name], name).create_parser("league", name)
            known = {option for part in parsers(parser) for option in part._option_string_actions}
            given = {word.strip("[]") for word in shlex.split(rest) if word.lstrip("[").startswith("--")}
            assert given <= known, f"{name}{rest}"
