import json
import re

from engine.rules.structure import sit_n_go
from league.games.table import open_game
from league.minds.lineup import entrant_for
from league.minds.model.prompt import prompt_for
from school.papers.syllabus import syllabus
from tests.support.games import finish

SENTENCE = "You never fold a big pair before the flop."
FOLD = '{"action": "fold", "amount": null, "reason": "Not today."}'
FOLDER = 'version = 1\nname = "Folder"\n'
SHOVER = FOLDER.replace("Folder", "Shover") + '[[preflop]]\nsituations = []\nall_in = "any"\n'


class Pupil:
    """A model that folds at the table, knows the pack by heart, and proposes what it is told to."""

    def __init__(self, server):
        self.server, self.proposal, self.text, self.knows = server, {}, "That was a poor choice.", lambda system: True
        self.best = {question(spot): spot.best for spot in syllabus().spots}
        server.answer = self.answer

    def answer(self, request):
        system, asked = (message["content"] for message in request["messages"][:2])
        if "propose one change" in system:
            cited = [int(re.search(r"Hand (\d+):", asked)[1])]
            sound = {"review": "I folded too much.", "hands": cited, "replace": 0, "sentence": SENTENCE}
            return json.dumps(sound | self.proposal)
        if "poker broadcast" in system:
            return json.dumps({"text": self.text(asked) if callable(self.text) else self.text})
        if (best := self.best.get(asked)) and self.knows(system):
            return json.dumps({"action": best.verb, "amount": best.to or None, "reason": "By the Book."})
        return FOLD

    def prompts(self, since=0):
        return ["\n".join(part["content"] for part in request["messages"]) for request in self.server.requests[since:]]


def question(spot):
    return prompt_for(spot.observation, "").messages[-1]["content"]


def play(folder, *pros, hands=6, seed="school", rival=SHOVER):
    """A sit-n-go against a chart that leaves no play after the flop."""
    (folder / "rival.toml").write_text(rival)
    entrants = [entrant_for(mind) for mind in (*pros, f"chart:{folder / 'rival.toml'}")]
    return finish(open_game(entrants, sit_n_go(hands), seed))
