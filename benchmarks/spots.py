"""Write spots that the solver was not tuned on, with whole trees: python -m benchmarks.spots > spots.json"""

import json
import random
from typing import Any

from engine.cards import HAND_OF_COMBO, names
from engine.ranges.text import write_range
from solver.postflop.spots import WrittenSpot
from solver.postflop.tree import Node
from solver.preflop.tables import Format, table_for

# By the line through the six-handed table that ends in a call: the pot, the stack, and whether the caller acts first.
POTS = {(0, 0, 0, 1, 0): (55, 975, True), (1, 0, 0, 0, 0): (55, 975, True), (0, 0, 0, 1, 0, 2): (205, 900, False)}


def spelled(node: Node, stakes: tuple[int, int] = (0, 0), began: int = 0) -> dict[str, Any]:
    edges = []
    for edge in node.edges:
        after = (edge.stake, stakes[1]) if node.player == 0 else (stakes[0], edge.stake)
        all_in = edge.ending == "deal" and edge.child is not None and len(edge.child.edges) == 1
        child: Any = "showdown" if all_in else edge.ending
        if edge.child and not all_in:
            child = (
                {"deal": spelled(edge.child, after, edge.stake)} if edge.ending else spelled(edge.child, after, began)
            )
        kind = "bet" if edge.action.to and stakes[0] == stakes[1] else edge.action.verb
        edges.append([kind, 0 if kind in ("fold", "check") else edge.stake - began, child])
    return {"p": node.player, "a": edges}


rng, table, spots = random.Random(2027), table_for(Format(6, 100)), []
for street, cards in (("river", 5), ("turn", 4), ("flop", 3)):
    for number, (line, (pot, stack, caller_first)) in enumerate([*POTS.items()] * (1 if cards == 3 else 2), 1):
        raised_at = max(depth for depth, index in enumerate(line) if index)
        calling, raising = table.page(line), table.page(line[:raised_at])
        weights = calling.reach * calling.frequencies[1], raising.reach * raising.frequencies[line[raised_at]]
        caller, raiser = (write_range((row * (row > 0.02))[HAND_OF_COMBO]) for row in weights)
        oop, ip = (caller, raiser) if caller_first else (raiser, caller)
        spot = {"board": "".join(names(rng.sample(range(52), cards))), "oop_range": oop, "ip_range": ip}
        tree = spelled(WrittenSpot(**spot, pot=pot, stack=stack, min_bet=10).spot().tree)
        spots.append({"id": f"{street}-{number}", "street": street, **spot, "pot": pot, "stack": stack, "tree": tree})
print(json.dumps({"spots": spots}))
