import random

import pytest

from engine.errors import InputError
from engine.rules.kernel import NOBODY
from engine.tournament.director import Director
from engine.tournament.format import Format, rising_blinds
from engine.tournament.prizes import payouts, prize_ladder, ticket_ladder

LEVELS = rising_blinds(1000, 10)


def play_round(director, losers, re_entering=()):
    """Each loser gives its stack to a player at its table who is not one."""
    deals = director.deal()
    for deal in deals:
        stacks = list(deal.setup.stacks)
        for seat in deal.setup.order:
            if deal.entrants[seat] in losers:
                winner = next(other for other in deal.setup.order if deal.entrants[other] not in losers)
                stacks[winner], stacks[seat] = stacks[winner] + stacks[seat], 0
        director.report(deal, stacks)
    director.close_round(re_entering)
    return deals


def tables(director):
    return [[entrant for entrant in table if entrant != NOBODY] for table in director.seats.tolist()]


@pytest.mark.parametrize("entrants", [*range(2, 15), 100, 500, *random.Random(7).sample(range(15, 500), 12)])
def test_chips_are_conserved_tables_stay_level_and_each_place_is_awarded_once(entrants):
    rng = random.Random(entrants)
    director = Director(Format(1000, LEVELS, 3, rng.randint(3, 9), re_entry_rounds=3), entrants, "property")
    while not director.over:
        sizes = list(map(len, tables(director)))
        assert 2 <= min(sizes) >= max(sizes) - 1 and len(sizes) == -(-sum(sizes) // director.format.seats)
        assert sorted(entrant for table in tables(director) for entrant in table) == sorted(director.playing)
        losers = {one for table in tables(director) for one in rng.sample(table, len(table) - 1) if rng.random() < 0.2}
        play_round(director, losers, [one for one in losers if director.rounds < 3 and rng.random() < 0.5])
        assert director.stacks.sum() == 1000 * (entrants + sum(director.re_entries))
    # A tie shares its place, and the places that it covers go to nobody else.
    assert all(place == 1 + sum(other < place for other in director.places) for place in director.places)
    pool = rng.randrange(10**6)
    assert sum(payouts(director.places, prize_ladder(pool, entrants))) == pool


def test_players_out_in_one_round_place_by_their_starting_stacks_across_tables():
    director = Director(Format(1000, LEVELS, 10), 12, "places")
    (big, *_), (small, tied, *_) = tables(director)
    director.stacks[big] = 1001
    play_round(director, {big, small, tied})
    assert [director.places[entrant] for entrant in (big, small, tied)] == [10, 11, 11]


def test_the_player_due_the_big_blind_is_moved_and_never_into_the_small_blind():
    for seed in range(20):
        director = Director(Format(1000, LEVELS, 10), 12, str(seed))
        short = tables(director)[1]
        full, _ = play_round(director, set(random.Random(seed).sample(short, 3)))
        (mover,) = set(tables(director)[1]) - set(short)
        assert mover == full.entrants[full.setup.order[2]]
        moved_to = director.deal()[1]
        assert moved_to.entrants[moved_to.setup.order[0]] != mover


def test_blinds_rise_by_the_round_and_re_entry_closes():
    director = Director(Format(1000, LEVELS, 2, re_entry_rounds=1), 6, "levels")
    assert play_round(director, {0}, [0])[0].setup.stakes == LEVELS[0] and director.stacks[0] == 1000
    with pytest.raises(InputError, match="re-entry"):
        play_round(director, {0}, [0])
    assert director.stakes == LEVELS[1]


def test_a_satellite_stops_at_its_tickets():
    director = Director(Format(1000, LEVELS, 2, survivors=2), 4, "satellite")
    play_round(director, {0})
    play_round(director, {1})
    assert director.over and payouts(director.places, ticket_ladder(250, 100)) == [0, 50, 100, 100]


def test_ties_share_prizes_to_the_chip():
    assert payouts([2, 1, 2, 4], [500, 301, 100]) == [201, 500, 200, 0]
    assert payouts([1, 2], ticket_ladder(350, 100)) == [100, 250]
