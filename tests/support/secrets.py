import re

CARD = "[2-9TJQKA][cdhs]"


def cards_in(text):
    """Every card named in a page, a message or a hand history."""
    text = re.sub(r' (d|hx-trigger)="[^"]*"', "", text)  # An SVG path or a delay can read like one.
    return {card for run in re.findall(rf"(?<![\w/])(?:{CARD}){{1,5}}\b", text) for card in re.findall(CARD, run)}
