import re

import numpy as np

from engine import deck
from engine.cards import names
from tests.support.needs import ROOT


def test_the_recipe_in_the_docs_deals_the_same_decks():
    recipe = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/log.md").read_text(), re.DOTALL)[1], recipe)
    for number in range(50):
        seed = deck.hand_seed("master", str(number))
        assert recipe["hand_seed"]("master", str(number)) == seed
        assert recipe["commitment"](seed, str(number)) == deck.commitment(seed, str(number))
        assert recipe["deck"](seed) == names(deck.shuffled(seed))


def test_every_card_is_as_likely_in_every_place():
    decks = np.array([deck.shuffled(str(seed)) for seed in range(20_000)])
    counts = np.array([np.bincount(place, minlength=52) for place in decks.T])
    expected, freedom = len(decks) / 52, 52 * 51
    assert abs(((counts - expected) ** 2 / expected).sum() - freedom) < 4 * (2 * freedom) ** 0.5
