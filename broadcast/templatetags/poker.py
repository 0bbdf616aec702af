from django import template

register = template.Library()


@register.inclusion_tag("broadcast/table/card.html")
def card(name: str = "") -> dict[str, str]:
    """A card by name, like `Ah`. Without one, the blank that scripts fill in."""
    return {"name": name, "rank": name[:1].replace("T", "10"), "suit": name[1:]}


@register.filter
def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "0"


@register.filter
def outcome(chips: int) -> str:
    return f"{'won' if chips > 0 else 'lost'} {abs(chips):,} chip{'s' * (abs(chips) > 1)}" if chips else "broke even"


@register.filter
def spelled(cards: str) -> str:
    return cards.replace("T", "10").translate(str.maketrans("cdhs", "♣♦♥♠"))
