import random

import numpy as np
import pytest

from engine import deck
from engine.cards import COMBOS, HAND_OF_COMBO, numbers
from engine.charts.chart import machine, parse_chart
from engine.charts.folio import folio
from engine.charts.play import mix
from engine.charts.styles import Style, draw_style, styled
from engine.errors import InputError
from engine.log import events as ev
from engine.log.chain import GENESIS, link
from engine.log.verify import verify
from engine.observation import retrace
from engine.rules.betting import BOARD_SIZES, MAX_CHIPS
from engine.rules.structure import Stakes, Structure, cash
from engine.tapes.recorder import Recorder
from engine.tapes.search import hands_of
from engine.tapes.tape import Tape
from engine.tournament.director import Director
from engine.tournament.format import Format, rising_blinds

FAST = Format(3000, rising_blinds(3000, 40), 4)


def unfolded(chart):
    return chart.leaves[chart.contents].reshape(-1, 5)[: len(machine().cells)]


def record(format, players, seed, charts=None):
    rng = random.Random(seed)
    charts = charts or [styled(draw_style(rng)) for _ in range(players)]
    recorder = Recorder(Director(format, players, seed), charts)
    recorder.play_out()
    return recorder, charts


def test_searching_a_tape_finds_just_the_hands_that_an_entrant_was_dealt():
    tape = Tape(record(FAST, 140, "search", [folio(machine().cells)] * 140)[0].tape)
    seated = [hand.seated for hand in tape]
    for entrant in (0, 1, 9, 45, 91, 126, 127, 128, 139):
        assert hands_of(tape, entrant) == [number for number, at in enumerate(seated, 1) if entrant in at]


@pytest.mark.parametrize("seed", ["short", "é" * 32, "x" * 65])
def test_the_shoe_holds_the_documented_decks_and_commitments(seed):
    shoe = deck.Shoe(seed)
    shoe.take(0, 7)
    for number, stream in enumerate(shoe.take(5, 20), 6):
        cards, own = np.arange(52), deck.hand_seed(seed, str(number))
        deck.shuffle(cards, stream, 25)
        assert cards[:25].tolist() == deck.shuffled(own)[:25]
        assert shoe.commitments[number - 1].hex() == deck.commitment(own, str(number))


@pytest.mark.parametrize(("players", "seats"), [(2, 6), (6, 6), (10, 10), (17, 6)])
def test_the_ordinary_dealer_and_the_compiled_loop_play_the_same_event(players, seats):
    format = Format(FAST.stack, FAST.levels, 4, seats)
    recorder, charts = record(format, players, f"same-{players}")
    director, tape = Director(format, players, recorder.director.seed), Tape(recorder.tape)
    while not director.over:
        for deal in director.deal():
            taped = tape.hand(deal.setup.number)
            hand = taped.expand(cash(1), director.seed, deal.entrants)
            assert hand.setup == deal.setup and hand.dealer.over
            # Every action on the tape is one that its player's chart takes with those cards.
            history = ev.each(hand.events, ev.Acted)
            for betting, acted in retrace(hand.setup, history, history[-1].street) if history else ():
                if acted:
                    cards = numbers(ev.each(hand.events, ev.HoleCards)[betting.actor].cards)
                    cells, board = unfolded(charts[deal.entrants[acted.seat]]), hand.dealer.board
                    assert mix(cells, betting, cards, board[: BOARD_SIZES[betting.street]])[acted.action] > 0
            director.report(deal, hand.dealer.stacks)
        director.close_round()
    assert (director.places, director.hands) == (recorder.director.places, len(tape))


def test_a_taped_sit_n_go_expands_to_a_log_that_verifies():
    recorder, _ = record(FAST, 6, "log")
    tape, structure = Tape(recorder.tape), Structure("sit-n-go", FAST.stack, FAST.levels, FAST.rounds_per_level)
    players = (ev.Player("P", "#ffffff", "spark", "chart", ""),) * 6
    events = [ev.GameOpened(1, "g", players, structure, deck.commitment("log", "game"), True)]
    events += [event for taped in tape for event in taped.expand(structure, "log", tape.hand(1).seated).events]
    lines, last = [], GENESIS
    for seq, event in enumerate([*events, ev.MasterSeedRevealed("log"), ev.GameClosed("finished")], 1):
        linked = link(last, seq, event)
        lines, last = [*lines, linked.line("", False)], linked.hash
    assert verify(lines).hands == len(tape) > 10


def test_the_longest_hands_fit_their_reel():
    raiser = 'version = 1\nname = "x"\n[[preflop]]\nsituations = []\nraise = "any"'
    format = Format(MAX_CHIPS // 10, (Stakes(1, 2),), 5, 10, round_limit=5)
    recorder, _ = record(format, 10, "deep", [folio(parse_chart(raiser).cells)] * 10)
    tape = Tape(recorder.tape)
    assert 100 < max(map(len, tape.records)) < 1024
    assert tape.hand(1).expand(cash(1), "deep", tape.hand(1).seated).dealer.over


def test_a_seed_fixes_the_tape_and_a_later_version_is_refused():
    first, again, other = (record(FAST, 6, seed)[0] for seed in "aab")
    assert first.digest == again.digest != other.digest
    with pytest.raises(InputError, match="version 2"):
        Tape(b"\2" + first.tape[1:])


def test_a_folio_loses_nothing_and_the_plain_style_is_the_machine():
    assert (unfolded(folio(machine().cells)) == machine().cells).all()
    assert (unfolded(styled(Style())) == machine().cells).all()


def test_styles_are_sound_and_as_wide_as_they_say():
    def opens(chart):
        return 1 - unfolded(chart)[:37856].reshape(7, 4, 8, 169, 5)[2, 3, 0, HAND_OF_COMBO, 0].sum() / len(COMBOS)

    rng = random.Random(1)
    for style in [draw_style(rng) for _ in range(20)]:
        cells = unfolded(styled(style))
        assert cells.min() >= 0 and np.allclose(cells.sum(axis=1), 1, atol=1e-5)
        assert opens(styled(style)) == pytest.approx(style.looseness * opens(styled(Style())), abs=0.025)
