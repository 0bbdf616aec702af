import re
from itertools import product

from django.urls import get_resolver

UNREAD = ("/api/v1/schema", "/admin/jsi18n", "/book/", "/bench/", "/house/challengers/editor")  # Slow, and fixed.


def routes(values):
    """Every address that the site has, the admin's too, with its blanks filled in each of these ways."""

    def walk(patterns, prefix):
        for one in patterns:
            route = prefix + str(one.pattern)
            yield from walk(one.url_patterns, route) if hasattr(one, "url_patterns") else [route]

    for route in walk(get_resolver().url_patterns, "/"):
        if "(?P" not in route and not route.startswith(UNREAD):
            blanks = re.findall(r"<(?:\w+:)?(\w+)>", route)
            for filling in product(*(values.get(blank, [1]) for blank in blanks)):
                yield re.sub("<.*?>", "{}", route).format(*filling)
