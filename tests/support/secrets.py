import re

CARD = "[2-9TJQKA][cdhs]"

# The sign-in page and the front page's primer always show these two, as a picture of cards.
ORNAMENT = re.compile(
    r'<span class="cards" aria-hidden="true"><svg [^>]*"As".*?</svg>\s*<svg [^>]*"Kh".*?</svg>\s*</span>'
)


def cards_in(text):
    """Every card named in a page, a message or a hand history."""
    text = re.sub(r' (d|hx-trigger)="[^"]*"', "", text)  # An SVG path or a delay can read like one.
    text = ORNAMENT.sub("", text)
    return {card for run in re.findall(rf"(?<![\w/])(?:{CARD}){{1,5}}\b", text) for card in re.findall(CARD, run)}
