from django import template

register = template.Library()


@register.filter
def o_clock(hour: int) -> str:
    return f"{hour % 24:02}:00"


@register.filter
def house_time(hour: int) -> str:
    return f"Day {hour // 24 + 1}, {o_clock(hour)}"


@register.filter
def initials(name: str) -> str:
    return "".join(word[0] for word in name.split()[:2])
