import numpy as np
import pytest

from engine.cards import HANDS
from engine.errors import InputError
from engine.ranges.text import parse_range

WEIGHTS = {"AA": 1, "AKs": 0.75, "AKo": 0.5, "32o": 0.25}
LABELS = list("AKQJT98765432")


@pytest.mark.parametrize(
    ("text", "combos"),
    {
        "AA": 6, "AKs": 4, "AKo": 12, "AK": 16, "22+": 78, "A5s+": 36, "KTo+": 36, "AKs+": 4, "any": 1326,
        "AQo-ATo": 36, "ATo - AQo": 36, "T9s-65s": 20, "22–55": 24,
        "AA,AQs:0.75": 9, "99:0.5, 88:1, 77:50%": 12, "AA:0.10": 0.6, "99:25%": 1.5,
        "2d2c: 1,AhKs: 0.5": 1.5, "AhKs:1e-1": 0.1,
        "AA,[50.0]JTs,KJo[/50.0]": 14, "[50]JTs[/50],AA": 8, "[25%]AK[/25%]": 4,
        "100: AA, AKo, 75: AQo-ATo": 45, "100: AA, 75: 99, 88": 15, "55: AK": 8.8,
        "a10s 1010\r\nkq;": 26, "ka": 16, "QQ+, KK:0": 12, "AhKh, AKs:0.5, AsKs:0": 1.5, "10h9h": 1, "": 0,
    }.items(),
)  # fmt: skip
def test_range_text(text, combos):
    assert parse_range(text).sum() == pytest.approx(combos)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("T9s+", "T9s for that hand alone, or AKs-T9s"),
        ("AKx", "'AKX' is not a hand"),
        ("AAs", "pair cannot be suited"),
        ("AhAh", "Ah appears twice"),
        ("AKs-T8s", "not a run"),
        ("AKs-AQo", "not a run"),
        ("AA:50", "Write a fraction, or 50%"),
        ("AA:0,5", "decimal comma"),
        ("99:75", "a hand or a weight"),
        ("AA:-1", "not a hand"),
        ("[150]AA[/150]", "more than all"),
        ("AA," * 40_000, "at most 100,000"),
    ],
    ids=lambda value: value[:12],
)
def test_an_unclear_range_says_how_to_write_it(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_range(text)


def sheet(delimiter=",", spell=str, labels=False, above=()):
    rows = [[spell(WEIGHTS.get(hand, 0)) for hand in HANDS[13 * row : 13 * row + 13]] for row in range(13)]
    if labels:
        rows = [["", *LABELS], *([label, *row] for label, row in zip(LABELS, rows, strict=True))]
    return "\r\n".join([*above, *map(delimiter.join, rows)]) + "\r\n"


@pytest.mark.parametrize(
    "text",
    [
        sheet(),
        sheet(" "),
        sheet("\t", labels=True),
        sheet(spell=lambda weight: f"{weight:.0%}"),
        sheet(spell=lambda weight: f"{100 * weight:.0f}", labels=True),
        sheet(spell=lambda weight: str(weight or "")),
        sheet(";", lambda weight: str(weight).replace(".", ","), above=["Button opens" + ";" * 12, ";" * 12]),
        sheet(",", lambda weight: f'"{weight}"'.replace(".", ","), labels=True, above=["Button opens"]),
    ],
    ids=range(8),
)
def test_a_grid_reads_the_same_however_it_was_saved(text):
    assert np.array_equal(parse_range(text), parse_range("AA, AKs:0.75, AKo:0.5, 32o:0.25"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sheet().replace("0.75", "yes"), r"cell B1 \(AKs\)"),
        (sheet(labels=True, above=["Button opens"]).replace("0.75", "yes"), r"cell C3 \(AKs\)"),
        (sheet().partition("\n")[2], "this one has 12"),
    ],
    ids=range(3),
)
def test_a_bad_grid_names_the_place(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_range(text)
