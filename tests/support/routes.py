import re
from itertools import product

from django.urls import get_resolver

UNREAD = ("api/v1/schema", "admin/jsi18n", "book/", "bench/", "house/challengers/editor")  # Slow, and fixed.


def patterns(urlconf=None):
    """Every route that the site has, the admin's too, as `resolve` names it."""

    def walk(found, prefix):
        for one in found:
            route = prefix + str(one.pattern).removeprefix("^")
            yield from walk(one.url_patterns, route) if hasattr(one, "url_patterns") else [route]

    return list(walk(get_resolver(urlconf).url_patterns, ""))


def routes(values):
    """Each as an address, with its blanks filled in each of these ways."""
    for route in patterns():
        if "(?P" not in route and not route.startswith(UNREAD):
            blanks = re.findall(r"<(?:\w+:)?(\w+)>", route)
            for filling in product(*(values.get(blank, [1]) for blank in blanks)):
                yield re.sub("<.*?>", "{}", f"/{route}").format(*filling)
