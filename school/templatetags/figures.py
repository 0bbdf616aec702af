from django import template

from engine.grades import BLUNDER_BB, MISTAKE_BB
from school import figures, words
from school.bench.marks import Mark

SLIP_BB = 0.05  # What the rest of a mix may lose, for its likeliest action to speak for it.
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
    if mark.is_right(mark.likeliest) and (mark.spoke or mark.loss < SLIP_BB):
        return "best"
    return "blunder" if mark.loss >= BLUNDER_BB else "mistake" if mark.loss >= MISTAKE_BB else "inaccuracy"
