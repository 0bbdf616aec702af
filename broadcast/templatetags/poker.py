from typing import Any

from django import template

from engine.grades import give_or_take

RANKS = {"T": "10", "J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
register = template.Library()
register.filter(give_or_take)


@register.inclusion_tag("broadcast/table/card.html")
def card(name: str = "") -> dict[str, str]:
    """A card by name, like `Ah`. Without one, the blank that scripts fill in."""
    rank, suit = name[:1], name[1:]
    spoken = name and f"{RANKS.get(rank, rank)} of {SUITS[suit]}"
    return {"name": name, "rank": rank.replace("T", "10"), "suit": suit, "spoken": spoken}


@register.filter
def played_by(seat: Any) -> str:
    return "Playing a chart" if seat.mind == "chart" else seat.label


@register.filter
def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "0"


@register.filter
def outcome(chips: int) -> str:
    return f"{'won' if chips > 0 else 'lost'} {abs(chips):,} chip{'s' * (abs(chips) > 1)}" if chips else "broke even"


@register.filter
def spelled(cards: str) -> str:
    return cards.replace("T", "10").translate(str.maketrans("cdhs", "♣♦♥♠"))
