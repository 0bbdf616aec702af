"""Where the button goes and who owes what, for the live table and the compiled loops alike."""

from engine.compiled import Ints, kernel


@kernel
def blind_players(players: int) -> tuple[int, int]:
    """Who posts the small blind and who the big, counting from the button's left."""
    return (1, 0) if players == 2 else (0, 1)


@kernel
def deal_order(stacks: Ints, last_button: int, last_big_blind: int, order: Ints) -> int:
    """Write the seats that have chips, from the next button's left. Returns how many there are."""
    seats, players = len(stacks), 0
    for seat in range(seats):
        players += stacks[seat] > 0
    # Heads-up the big blind moves on, wherever that puts the button, so nobody posts it twice running.
    seat, place = (last_big_blind, 0) if players == 2 else (last_button, players - 1)
    for _ in range(seats):
        seat = seat + 1 if seat + 1 < seats else 0
        if stacks[seat]:
            order[place] = seat
            place = place + 1 if place + 1 < players else 0
    return players


@kernel
def forced_bets(stacks: Ints, stakes: Ints, antes: Ints, blinds: Ints) -> None:
    """Write what each player owes. `stakes` holds the fields of Stakes, in order."""
    small_blind, big_blind, ante, big_blind_ante = stakes[0], stakes[1], stakes[2], stakes[3]
    small, big = blind_players(len(stacks))
    for player in range(len(stacks)):
        antes[player] = 0 if big_blind_ante else ante
        blinds[player] = small_blind if player == small else big_blind if player == big else 0
    if big_blind_ante:
        antes[big] = min(ante, max(0, stacks[big] - big_blind))  # The blind comes first.
