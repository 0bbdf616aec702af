from functools import lru_cache

import msgspec

from engine.cards import COMBO_INDEX, HAND_OF_COMBO, HANDS, numbers
from engine.charts.chart import parse_chart
from engine.charts.holdings import describe_holding
from engine.charts.play import mix, pick
from engine.charts.styles import Style, styled
from engine.compiled import Floats
from engine.observation import Observation
from league.minds.mind import Decision, Mind, Turn


class ChartMind(Mind):
    def __init__(self, chart: str = "", style: str = "") -> None:
        """A chart's text, or the JSON of the style that one is made from."""
        self.cells = _styled_cells(style) if style else parse_chart(chart).cells

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        hole, board, betting = numbers(observation.cards), numbers(observation.board), observation.betting()
        actions = mix(self.cells, betting, hole, board)
        by_verb: dict[str, float] = {}
        for action, frequency in actions.items():
            verb = "bet" if action.to and not betting.bet else action.verb
            by_verb[verb] = by_verb.get(verb, 0) + frequency
        held = describe_holding(hole, board) if board else HANDS[HAND_OF_COMBO[COMBO_INDEX[hole[0], hole[1]]]]
        says = ", ".join(f"{verb} {share:.0%}" for verb, share in by_verb.items() if share >= 0.005)
        return Decision(pick(actions, turn.seed), f"{held}. The chart says {says}.", "chart", mix=actions)


@lru_cache(maxsize=32)
def _styled_cells(style: str) -> Floats:
    leaves, contents = styled(msgspec.json.decode(style, type=Style))
    return leaves[contents].reshape(-1, leaves.shape[-1])
