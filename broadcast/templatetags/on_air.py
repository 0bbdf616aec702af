"""The word filter, for overlays that are rendered whole: `{% filter aired %}…{% endfilter %}`."""

import json
import re
from html import unescape
from typing import Any

from django import template
from django.utils.html import escape, json_script
from django.utils.safestring import SafeString, mark_safe

from broadcast.booth.censor import BLEEP
from broadcast.overlay import studio

register = template.Library()
DATA = r'<script id="(?P<id>[\w-]+)" type="application/json">(?P<data>.*?)</script>'
PIECE = re.compile(rf"{DATA}|<[^>]*>|(?P<text>[^<]+)")


@register.filter
def aired(html: str) -> SafeString:
    censor = studio.censor()
    withheld = [name for name in censor.muted if censor.name(name) != name]

    def clean(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: clean(one) for key, one in value.items()}
        if isinstance(value, list):
            return list(map(clean, value))
        for name in withheld if isinstance(value, str) else []:
            value = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", BLEEP, value)
        return censor.text(value) if isinstance(value, str) else value

    def piece(found: re.Match[str]) -> str:
        if found["data"]:
            return json_script(clean(json.loads(found["data"])), found["id"])
        return escape(clean(unescape(found["text"]))) if found["text"] else found[0]

    return mark_safe(PIECE.sub(piece, html))
