"""What a screen reader can make of a page, as far as its HTML says."""

from collections import Counter
from html.parser import HTMLParser
from itertools import pairwise

FIELDS = {"input", "select", "textarea", "progress"}
READ_OUT = {"a", "button", "summary", "title", "label"}  # Each is named by the text inside it.


class Outline(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.open, self.links = [], [], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        one = dict(attributes) | {"tag": tag, "text": ""}
        one["in label"] = any(outer["tag"] == "label" for outer in self.open)
        self.tags.append(one)
        self.open += [one] * (tag in READ_OUT)
        self.links += [one["href"]] if tag == "a" and "href" in one else []
        self.handle_data(one.get("aria-label") or "")

    def handle_endtag(self, tag):
        if self.open and self.open[-1]["tag"] == tag:
            self.open.pop()

    def handle_data(self, text):
        for one in self.open:
            one["text"] += text.strip()

    def each(self, *tags):
        return [one for one in self.tags if one["tag"] in tags]

    def faults(self):
        ids = Counter(one["id"] for one in self.tags if "id" in one)
        labelled = {label.get("for") for label in self.each("label")} - {None}
        levels = [int(one["tag"][1]) for one in self.each("h1", "h2", "h3", "h4", "h5", "h6")]
        yield from (f"{len(self.each(tag))} of <{tag}>" for tag in ("main", "h1") if len(self.each(tag)) != 1)
        yield from (f"h{after} follows h{before}" for before, after in pairwise([0, *levels]) if after > before + 1)
        yield from (f"#{name} is used twice" for name, uses in ids.items() if uses > 1)
        yield from (f"a label for the missing #{name}" for name in labelled - ids.keys())
        yield from (f"{link} leads nowhere" for link in self.links if link.startswith("#") and link[1:] not in ids)
        if not self.each("title") or not self.each("html")[0].get("lang"):
            yield "no title, or no language"
        for one in self.tags:
            is_named = one["text"] or one.get("aria-label")
            if one["tag"] in FIELDS and one.get("type") != "hidden":
                is_named = is_named or one["in label"] or one.get("id") in labelled
            elif one["tag"] == "img":
                is_named = "alt" in one
            elif one["tag"] not in READ_OUT and one.get("role") != "img":
                is_named = True
            # A script fills in the blank card, and the link to the live game.
            if not is_named and one.get("data-card") != "" and "data-games" not in one:
                yield f"nothing names {one}"
            if int(one.get("tabindex", 0)) > 0:
                yield f"{one} jumps the keyboard's queue"
