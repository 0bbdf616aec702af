from django import template

from engine.log.events import Line
from engine.observation import Observation
from engine.rules.betting import Action
from school import figures

register = template.Library()
register.filter(figures.number)
register.filter(figures.interval)
register.filter(figures.with_interval)


@register.filter
def in_bb(chips: float, seen: Observation) -> str:
    return f"{round(chips / seen.setup.stakes.big_blind, 2) or 0:g}".replace("-", "−")


@register.filter
def worded(action: Action | Line, seen: Observation) -> str:
    if not action.to:
        return action.verb
    if action.to == seen.legal.max_raise_to:
        return "all in"
    return f"{'bet' if seen.board and not seen.legal.to_call else 'raise to'} {in_bb(action.to, seen)}"
