"""The site as one thing: every page that its links lead to, with data and without."""

import re
from functools import cache
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from django.urls import resolve

from engine.grades import give_or_take
from school.dataset.rows import Row
from tests.support.outline import Outline
from tests.support.seasons import short_final  # noqa: F401
from tests.support.videos import make_video  # noqa: F401
from tests.support.world import world  # noqa: F401

TEMPLATES, STATIC = settings.ASSETS / "templates", settings.ASSETS / "static"
NOT_THE_SITE = re.compile(r"^/admin/|/overlay/|^/api/schema")
IN_PASSING = {"404.html", "league/link_used.html", "league/account/wait.html", "school/bench/sitting.html"}


def crawl(client, *starts):
    """The pages that links lead to from the front one: the first from each route."""
    queue, met = ["/", *starts], set()
    for path in queue:
        page = client.get(path, follow=True)
        assert page.status_code == 200, path
        if page["Content-Type"].startswith("text/html") and not page.has_header("Content-Disposition"):
            yield path, page
            for href in re.findall(r'<a [^>]*href="([^"]*)"', page.text):
                link = urlsplit(urljoin(page.request["PATH_INFO"], unescape(href)))
                if not link.netloc and not NOT_THE_SITE.search(link.path) and route_of(link.path) not in met:
                    met.add(route_of(link.path))
                    queue.append(link.geturl())


@cache
def route_of(path):
    return resolve(path).route


def parent_of(name):
    extends = re.search(r'{% extends "(.*?)"', (TEMPLATES / name).read_text())
    return extends and extends[1]


def site_pages():
    """The templates that are whole pages under the masthead."""
    parents = {(name := str(path.relative_to(TEMPLATES))): parent_of(name) for path in TEMPLATES.rglob("*.html")}

    def is_on_the_site(name):
        return name == "broadcast/site.html" or (
            parents.get(name) not in (None, name) and is_on_the_site(parents[name])
        )

    return set(filter(is_on_the_site, parents.keys() - parents.values()))


def test_every_page_is_linked_to_and_can_be_read_aloud(world):  # noqa: F811
    User.objects.filter(id=world.owner.user.id).update(is_staff=True, is_superuser=True)
    client, things = world.owner.site, world.things
    answered = client.post(f"/school/spots/{things['spot']}/act/", {"action": things["choice"]}).url
    # A form leads to these, or one row among the many of a list.
    starts = ["/account/sign-in/", "/rooms/{waiting}/", "/play/{seat}/", "/play/{closed}/", "/bench/{run}/"]
    starts += ["/champions/events/{unaired}/", "/house/rooms/{floor}/"]
    pages = dict(crawl(client, answered, *(start.format(**things) for start in starts)))
    pages["preview"] = client.post("/house/challengers/preview/", {"text": "BTN open: 22+"})
    assert [f"{path}: {fault}" for path, page in pages.items() for fault in Outline(page.text).faults()] == []
    assert site_pages() - {template.name for page in pages.values() for template in page.templates} == IN_PASSING


def test_an_empty_league_can_be_read_aloud_and_says_what_to_do_next(admin_client):
    said = []
    for path, answer in crawl(admin_client):
        assert not list(Outline(answer.text).faults()), path
        said += re.findall(r'<(p|div|section) class="empty">(.*?)</\1>', answer.text, re.DOTALL)
    assert len(said) > 15
    assert [words for _, words in said if not re.search("<code>|<a |Press ", words)] == []


@pytest.mark.django_db
def test_a_refusal_or_a_failure_gets_a_page_of_the_sites(monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    monkeypatch.setattr("broadcast.table.views.felt", lambda game: 1 / 0)
    answers = [
        client.get("/games/", headers={"Host": "elsewhere.test"}),
        client.post("/account/sign-in/"),
        client.get("/nothing/"),
        client.get("/"),
    ]
    assert [answer.status_code for answer in answers] == [400, 403, 404, 500]
    for answer in answers:
        assert "Back to the table" in answer.text and not list(Outline(answer.text).faults())


def test_the_outline_finds_what_it_looks_for():
    page = '<h1 id="a">A</h1><h3 id="a">B</h3><input><a href="#b"></a><img><label for="c">C</label><p tabindex="1">'
    assert len(list(Outline(page).faults())) == 10


def test_every_class_in_the_style_sheets_is_used():
    sources = (path for folder in (TEMPLATES, STATIC) for path in folder.rglob("*") if "vendor" not in path.parts)
    texts = {path: path.read_text() for path in sources if path.suffix in (".html", ".js", ".css")}
    words = {word for path, text in texts.items() if path.suffix != ".css" for word in re.findall(r"[\w-]+", text)}
    sheets = (text for path, text in texts.items() if path.suffix == ".css" and path.stem not in ("api", "admin"))
    selectors = " ".join(one for text in sheets for one in re.findall(r"[^{}/]*{", text))
    unused = set(re.findall(r"\.([a-z][\w-]*)", selectors)) - words - {"helptext", "object-tools"}  # Django's.
    assert [name for name in unused if not name.endswith("-shot")] == []  # Those are named from an edit list.


def test_light_text_can_be_read_on_every_colour_that_carries_it():
    colours = dict(re.findall(r"--([\w-]+): #(\w{6});", (STATIC / "broadcast/css/tokens.css").read_text()))

    def brightness(name):  # WCAG's relative luminance, with its allowance for glare.
        channels = (((value / 255 + 0.055) / 1.055) ** 2.4 for value in bytes.fromhex(colours[name]))
        return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), channels, strict=True)) + 0.05

    actions = "fold", "call", "raise-small", "raise", "raise-large", "all-in"
    pairs = [*(("ink", action) for action in actions), *((text, "raised") for text in ("muted", "alarm", "good"))]
    assert [(text, ground) for text, ground in pairs if brightness(text) / brightness(ground) < 4.5] == []


def test_a_margin_that_would_show_as_zero_is_left_out():
    assert [give_or_take(margin, 2) for margin in (None, 0, 0.004, 0.006)] == ["", "", "", " ± 0.01"]


@pytest.mark.django_db
def test_the_datasets_page_names_every_column(client):
    assert set(re.findall(r"<code>(\w+)</code>", client.get("/data/").text)) == set(Row.__struct_fields__)
