"""Best responses worked out the long way: every card dealt, every pair of hands compared, in 64-bit floats."""

import numpy as np

from engine.cards import CARDS, COMBO_INDEX, COMBO_MASKS, COMBOS, mask
from engine.evaluator import strength
from solver.postflop.boards import CARD_SWAPS
from solver.postflop.plan import padded
from solver.postflop.vectors import WIDTH, widen


class SlowResponder:
    def __init__(self, solver):
        self.solver, self.combos = solver, solver.runouts.combos
        self.boards = {
            tuple(board): n for n, board in enumerate(b for street in solver.runouts.streets for b in street)
        }
        self.apart = COMBO_MASKS[self.combos[0]][:, None] & COMBO_MASKS[self.combos[1]] == 0
        self.signs, self.stand_ins = {}, {}

    def value(self, player):
        """What the player collects, less what they put in, responding as well as possible to the average strategy."""
        weights = [weights.astype(float) for weights in self.solver.runouts.weights]
        spot = self.solver.spot
        values = self.walk(spot.tree, tuple(spot.board), player, weights[1 - player], (0, 0))
        return values @ weights[player] / (weights[0] @ self.apart @ weights[1])

    def walk(self, node, board, player, reach, stakes):
        mine = node.player == player
        shares = np.ones((len(node.edges), 1)) if mine else self.average(node, board)
        values = []
        for edge, share in zip(node.edges, shares, strict=True):
            after = tuple(edge.stake if seat == node.player else stakes[seat] for seat in (0, 1))
            if edge.ending == "deal":
                cards = [card for card in CARDS.values() if card not in board]
                dealt = (self.walk(edge.child, (*board, card), player, reach * share, after) for card in cards)
                values.append(sum(dealt) / (len(cards) - 4))
            elif edge.child:
                values.append(self.walk(edge.child, board, player, reach * share, after))
            else:
                oop_wins = (self.sign(board) + 1) / 2 if edge.ending == "showdown" else float(node.player == 1)
                takes = (1 - oop_wins if player else oop_wins) * (self.solver.spot.pot + sum(after)) - after[player]
                free = [COMBO_MASKS[combos] & mask(board) == 0 for combos in self.combos]
                payoffs = takes * (self.apart & free[0][:, None] & free[1])
                values.append((payoffs.T if player else payoffs) @ (reach * share))
        return np.max(values, axis=0) if mine else np.sum(values, axis=0)

    def sign(self, board):
        if board not in self.signs:
            oop, ip = (
                [0 if set(hole) & set(board) else strength([*hole, *board]) for hole in COMBOS[c].tolist()]
                for c in self.combos
            )
            self.signs[board] = np.sign(np.subtract.outer(oop, ip))
        return self.signs[board]

    def average(self, node, board):
        """The solver's stored average, found on the board that stands in for this one."""
        if len(node.edges) == 1:
            return np.ones((1, 1))
        solver, combos, (number, swap) = self.solver, self.combos[node.player], self.stand_in(board)
        start = solver.passes[0][0].storage[number] + solver.layout.offsets[id(node)]
        stored = solver.averages[start : start + len(node.edges) * padded(len(combos))].reshape(
            -1, len(node.edges), WIDTH
        )
        index = np.zeros(len(COMBOS), dtype=int)
        index[combos] = np.arange(len(combos))
        counts = np.hstack(widen(stored))[:, index[COMBO_INDEX[tuple(swap[COMBOS[combos]].T)]]].astype(float) + 1e-40
        return counts / counts.sum(axis=0)

    def stand_in(self, board):
        if board not in self.stand_ins:
            root = len(self.solver.spot.board)
            for swap in CARD_SWAPS[list(self.solver.runouts.swaps[0] if root < 5 else [0])]:
                if (image := (*board[:root], *swap[list(board[root:])].tolist())) in self.boards:
                    self.stand_ins[board] = self.boards[image], swap
                    break
        return self.stand_ins[board]
