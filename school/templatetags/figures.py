from django import template

from engine.grades import BLUNDER_BB, MISTAKE_BB
from school import figures, words
from school.bench.marks import Mark

register = template.Library()
register.filter(figures.number)
register.filter(figures.interval)
register.filter(figures.with_interval)
register.filter(words.in_bb)
register.filter(words.worded)
register.filter(words.move)


@register.filter
def graded(mark: Mark) -> str:
    """On the thresholds of a grade at the table."""
    if mark.fell_back:
        return "no answer"
    if all(map(mark.is_right, mark.played)):
        return "best"
    return "blunder" if mark.loss >= BLUNDER_BB else "mistake" if mark.loss >= MISTAKE_BB else "inaccuracy"
