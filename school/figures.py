"""A figure in words, the same in the terminal and on a page."""

from solver.intervals import Figure

FORMATS = {"%": "{:.1%}", "share": "{:.1%}", "bb": "{:,.3f}", "bb/100": "{:+,.1f}"}


def number(value: float | None, unit: str) -> str:
    return "·" if value is None else FORMATS[unit].format(value).replace("-", "−")


def interval(figure: Figure, unit: str) -> str:
    return "" if figure.low is None else f"{number(figure.low, unit)} to {number(figure.high, unit)}"


def with_interval(figure: Figure, unit: str) -> str:
    return number(figure.value, unit) + f" ({interval(figure, unit)})" * (figure.low is not None)
