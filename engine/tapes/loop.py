"""The compiled loop: the rules kernel, a chart for each player, and a tape."""

from engine import evaluator
from engine.charts import spots
from engine.charts.folio import locate
from engine.charts.play import choose, page, row
from engine.compiled import Floats, Ints, kernel
from engine.deck import shuffle
from engine.dice import Dice, roll
from engine.rules import kernel as rules
from engine.rules import seating
from engine.tapes.tape import Bytes, write

# The rows of the loop's scratch space. The last is followed by one for each possible pot.
STATE, DECK, BY_SEAT, ORDER, ENTRANTS, STACKS, ANTES, BLINDS, STRENGTHS, SHARES = range(10)
SCRATCH_SHAPE = SHARES + rules.MAX_PLAYERS, rules.SIZE
MOST_HAND_BYTES = 4096  # Each raise of a chart adds two fifths or more to the pot, which bounds a hand's length.


@kernel
def play_rounds(
    seats: Ints,
    buttons: Ints,
    stacks: Ints,
    started_with: Ints,
    stakes: Ints,
    streams: Bytes,
    leaves: Floats,
    contents: Ints,
    dice: Dice,
    scratch: Ints,
    tape: Bytes,
) -> tuple[int, int]:
    """Deal each table a hand, round after round, until the streams run out or a round busts somebody.

    The first four arrays are the director's. Returns the number of rounds, and of bytes on the tape.
    """
    hands = at = 0
    for played in range(1, len(streams) // len(seats) + 1):
        busted = False
        for table in range(len(seats)):
            players = _seat(seats[table], buttons[table], stacks, scratch)
            at = _note_setup(tape, at, table, stakes, players, scratch)
            at = _play_hand(players, stakes, streams[hands], leaves, contents, dice, scratch, tape, at)
            for player in range(players):
                entrant = scratch[ENTRANTS, player]
                started_with[entrant], stacks[entrant] = stacks[entrant], scratch[STATE, rules.STACK + player]
                busted |= stacks[entrant] == 0
            hands += 1
        if busted:
            return played, at
    return len(streams) // len(seats), at


@kernel
def _seat(entrants: Ints, button: Ints, stacks: Ints, scratch: Ints) -> int:
    for seat in range(len(entrants)):
        scratch[BY_SEAT, seat] = 0 if entrants[seat] == rules.NOBODY else stacks[entrants[seat]]
    order = scratch[ORDER]
    players = seating.deal_order(scratch[BY_SEAT, : len(entrants)], button[0], button[1], order)
    button[0], button[1] = order[players - 1], order[seating.blind_players(players)[1]]
    for player in range(players):
        scratch[ENTRANTS, player], scratch[STACKS, player] = entrants[order[player]], scratch[BY_SEAT, order[player]]
    return players


@kernel
def _note_setup(tape: Bytes, at: int, table: int, stakes: Ints, players: int, scratch: Ints) -> int:
    at = write(tape, at, table)
    for field in range(len(stakes)):
        at = write(tape, at, stakes[field])
    at = write(tape, at, players)
    for player in range(players):
        at = write(tape, at, scratch[ENTRANTS, player])
        at = write(tape, at, scratch[ORDER, player])
        at = write(tape, at, scratch[STACKS, player])
    return at


@kernel
def _play_hand(
    players: int,
    stakes: Ints,
    stream: Bytes,
    leaves: Floats,
    contents: Ints,
    dice: Dice,
    scratch: Ints,
    tape: Bytes,
    at: int,
) -> int:
    state, deck, stacks = scratch[STATE], scratch[DECK], scratch[STACKS, :players]
    for card in range(52):
        deck[card] = card
    shuffle(deck, stream, 2 * players + 5)
    seating.forced_bets(stacks, stakes, scratch[ANTES], scratch[BLINDS])
    rules.open_hand(state, stacks, scratch[ANTES], scratch[BLINDS], stakes[1], stakes[3] != 0)
    while True:
        street = state[rules.STREET]
        board = deck[2 * players : 2 * players + (street + 2 if street else 0)]
        while state[rules.ACTOR] != rules.NOBODY:
            actor = state[rules.ACTOR]
            cell = page(state) + row(deck[actor], deck[players + actor], board)
            leaf, place = locate(contents[scratch[ENTRANTS, actor]], cell)
            move, to = spots.move_for(state, choose(leaves[leaf, place], roll(dice)))
            rules.act(state, move, to)
            at = write(tape, at, to + 1 if move == rules.RAISE else move)
        rules.close_round(state)
        if street == rules.RIVER or state[rules.IN_HAND] == 1:
            break
        rules.open_round(state)
    key, bits = evaluator.summed(board)
    for player in range(players):
        shows = state[rules.IN_HAND] > 1 and not state[rules.FOLDED + player]
        scratch[STRENGTHS, player] = (
            evaluator.with_hole(key, bits, deck[player], deck[players + player]) if shows else 0
        )
    rules.settle(state, scratch[STRENGTHS], scratch[SHARES:])
    tape[at] = 0
    return at + 1
