from django import template

register = template.Library()


@register.inclusion_tag("broadcast/table/card.html")
def card(name: str = "") -> dict[str, str]:
    """A card by name, like `Ah`. Without one, the blank that scripts fill in."""
    return {"name": name, "rank": name[:1].replace("T", "10"), "suit": name[1:]}


@register.filter
def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "0"
