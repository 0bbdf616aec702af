"""Damaged input gives a sound result or a refusal. Each find is kept as a case."""

import json
import random
import re

import numpy as np
import pytest
from msgspec.structs import replace

from engine.cards import HAND_OF_COMBO, RANKS
from engine.charts.chart import parse_chart
from engine.charts.writing import write_chart
from engine.documents import read_json
from engine.errors import InputError
from engine.files import read_lines, read_text
from engine.formats.phh_replay import read_phh, replay_phh
from engine.log import events as ev
from engine.log.verify import verify
from engine.ranges.text import parse_range, write_range
from engine.rules.structure import cash
from tests.engine.test_tournament_log import played
from tests.support.fuzz import altered, attempt, mangled, rechained
from tests.support.hands import as_text, log_lines, random_game

RANGE = "22+, AQo-ATo, T9s-65s, AhKs:0.5, [50]JTs,KJo[/50], 75: A5s+, 10h9h"
CHART = """version = 1
name = "Mine"
[[preflop]]
situations = ["unopened"]
raise = "22+, A2+, KTs+:0.5"
[[postflop]]
situations = ["lead"]
hands = { air = { raise = 0.3, big = 0.4 } }
"""
HAND = """variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [200, 50.5, 100]
actions = ["d dh p1 AhKs", "d dh p2 7c7d", "p3 cbr 6", "p1 cc", "p2 cbr 50.5", "p3 f", "p1 cc", "d db 2c3c4d",
  "d db 9s", "d db Ts"]
"""
GAME = random_game(cash(1), 3)


def survivors(reader, text, tries):
    rng = random.Random(1)
    results = ((damaged, attempt(reader, damaged)) for damaged in (mangled(text, rng) for _ in range(tries)))
    read = [(damaged, result) for damaged, result in results if result is not None]
    assert 0 < len(read) < tries
    return read


def test_a_mangled_range_is_refused_or_reads_back_as_written():
    for _, weights in survivors(parse_range, RANGE, 400):
        assert 0 <= weights.min() <= weights.max() <= 1
        assert np.allclose(parse_range(write_range(weights)), weights, atol=1e-3)


def test_a_mangled_chart_is_refused_or_is_a_whole_strategy():
    charts = [chart for _, chart in survivors(parse_chart, CHART, 500)]
    assert all(chart.cells.min() >= 0 and np.allclose(chart.cells.sum(axis=1), 1, atol=1e-4) for chart in charts)
    for chart in charts[:5]:
        assert np.allclose(parse_chart(write_chart(chart, "Again")).cells, chart.cells, atol=3e-3)


def test_a_mangled_hand_is_refused_or_keeps_its_chips():
    for text, (hand,) in survivors(replay_phh, HAND, 800):
        ((_, record),) = read_phh(text)
        if "finishing_stacks" in hand:
            assert sum(hand["finishing_stacks"]) == pytest.approx(float(sum(record.starting_stacks)))


@pytest.mark.parametrize("seed", range(24))
def test_a_grid_means_the_same_however_a_spreadsheet_saves_it(seed, tmp_path):
    rng = random.Random(seed)
    weights = [1, *rng.choices([0, 0.25, 0.5, 1], k=167), 1]
    mark, point = rng.choice([(",", "."), (";", ","), (";", "."), ("\t", ","), (",", ",")])
    spell = rng.choice(["{:g}".format, "{:.2f}".format, "{:.1%}".format, lambda weight: f"{100 * weight:g}"])
    rows = [[spell(weight).replace(".", point) for weight in weights[at : at + 13]] for at in range(0, 169, 13)]
    if rng.random() < 0.5:
        rows = [["", *RANKS[::-1]], *([rank, *row] for rank, row in zip(RANKS[::-1], rows, strict=True))]
    rows = [["Button, 100 bb", *[""] * (len(rows) - 1)]] * rng.randint(0, 1) + rows
    lines = (mark.join(f'"{cell}"' if mark in cell else cell for cell in row) for row in rows)
    saved = rng.choice(["\n", "\r\n", "\r"]).join(lines).encode(rng.choice(["utf-8", "utf-8-sig"]))
    (tmp_path / "range.csv").write_bytes(saved)
    assert np.allclose(parse_range(read_text(tmp_path / "range.csv", 1)), np.array(weights)[HAND_OF_COMBO])


def test_a_log_with_any_edit_but_to_its_times_never_verifies():
    rng, lines = random.Random(1), log_lines(GAME)
    for _ in range(300):
        at = rng.randrange(len(lines))
        edited = mangled(lines[at], rng)
        if attempt(verify, [*lines[:at], edited, *lines[at + 1 :]]):
            assert json.loads(edited) | {"at": ""} == json.loads(lines[at]) | {"at": ""}


def test_a_ruling_forged_with_its_chain_never_verifies():
    rng, bodies = random.Random(1), json.loads(as_text(GAME))
    honest = verify(rechained(bodies))
    for _ in range(200):
        at = rng.randrange(len(bodies))
        if report := attempt(verify, rechained([*bodies[:at], altered(bodies[at], rng), *bodies[at + 1 :]])):
            assert report.digest == honest.digest
            assert report.last_hash != honest.last_hash or report == honest


def test_a_key_given_twice_cannot_hide_a_second_value():
    lines = [line.replace('"event":{"amount"', '"event":{"amount":999,"amount"') for line in log_lines(GAME)]
    with pytest.raises(InputError, match="appears twice"):
        verify(lines)


def test_nothing_can_be_slipped_into_a_tournaments_log_behind_its_fingerprint():
    opening, *rest = json.loads(as_text(played()[1]))
    with pytest.raises(InputError, match="Event 2: a tournament's log has no such event"):
        verify(rechained([opening, {"type": "disqualified", "entrant": 3}, *rest]))


def test_a_called_hand_with_impossible_stacks_is_refused():
    opening, (hand, *_) = GAME[0], ev.each(GAME, ev.HandOpened)
    opening = replace(opening, structure=replace(opening.structure, directed=True))
    with pytest.raises(InputError, match="Event 2: a stack"):
        verify(log_lines([opening, replace(hand, setup=replace(hand.setup, stacks=(2**63, 1, 1))), *GAME[2:]]))


@pytest.mark.parametrize("run", [" ", ",", "\n"])
def test_a_range_may_end_in_any_number_of_separators(run):
    assert parse_range("AA" + run * 99_000).sum() == 6


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (parse_chart, "a." * 400_000 + "a = 1", "limit of 32 parts"),
        (parse_chart, "x = {" + "'a' . " * 100_000 + "a = 1}", "limit of 32 parts"),
        (parse_chart, "x = " + "[" * 100_000, "nested too deeply"),
        (parse_chart, "version = " + "9" * 5000, "thousands of digits"),
        (parse_chart, CHART.replace('"Mine"', "“Mine”"), "line 2, column 8). It must be TOML, with text in straight"),
        (parse_range, "[/" + " " * 99_000 + "x", "is not a hand"),
        (replay_phh, HAND.replace("cbr 6", "cbr 1e999999999"), "every amount must be a known number"),
        (replay_phh, HAND.replace("actions", "moves"), "missing required field `actions`"),
        (replay_phh, f"{HAND}[2]\n{HAND}", "the first has no heading"),
        (verify, "", "The log is empty"),
        (lambda text: read_json(text, list, "a list"), "[" * 100_000, "nested too deeply"),
        (lambda text: read_json(text, list, "a list"), '[\n"é",\n]', "trailing comma in array (line 3)"),
    ],
    ids=range(12),
)
def test_a_refusal_names_its_cause(reader, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        reader(text)


def test_a_chart_pasted_from_a_page_reads_the_same():
    pasted = "\ufeff" + CHART.replace(" ", "\N{NO-BREAK SPACE}")
    assert np.array_equal(parse_chart(pasted).cells, parse_chart(CHART).cells)


@pytest.mark.parametrize("read", [read_text, lambda *file: "".join(read_lines(*file))], ids=["whole", "by line"])
def test_a_file_is_utf_8_within_its_limit(read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = type(tmp_path)("~$notes.txt")
    path.write_bytes("é\r\nb\rc".encode("utf-8-sig"))
    assert read(path, 1) == "é\nb\nc"
    for saved, cause in ("é".encode("cp1252"), "UTF-8"), ("AA".encode("utf-16-le"), "UTF-8"), (b"x" * 2**21, "1 MB"):
        path.write_bytes(saved)
        with pytest.raises(InputError, match=cause):
            read(path, 1)
