import html
import re

import pytest

from engine.ranges.text import parse_range
from solver.preflop.tables import shipped

pytestmark = pytest.mark.django_db


def test_the_copied_range_is_the_one_the_page_reports(client):
    page = client.get("/book/?line=0.0.0").text
    shares = [float(share) for share in re.findall(r"<td>([\d.]+)%</td>", page)]
    copied = [100 * parse_range(html.unescape(text)).mean() for text in re.findall(r'data-copy="([^"]*)"', page)]
    assert "BTN to act" in page and page.count("data-lines") == 169
    assert copied == pytest.approx(shares, abs=0.1) and 38 <= 100 - shares[0] <= 48


def test_every_line_of_a_small_table_can_be_walked(client):
    seen, waiting = set(), {"?seats=2&game=20bb-cash"}
    while waiting:
        seen.add(query := waiting.pop())
        page = client.get(f"/book/{query}")
        assert page.status_code == 200
        waiting |= set(map(html.unescape, re.findall(r'href="(\?[^"]*)"', page.text))) - seen
    assert len(seen) > 5 and len(shipped()) >= 58


@pytest.mark.parametrize("query", ["seats=11", "game=33bb-cash", "line=9", "line=0.0.0.0.0", "line=x"])
def test_a_table_or_line_that_is_not_shipped_is_a_404(client, query):
    assert client.get(f"/book/?{query}").status_code == 404
