from datetime import date
from io import BytesIO
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook

from engine.cards import HANDS
from engine.charts.chart import library_text, machine, parse_chart
from engine.charts.headings import Heading, read_heading
from engine.charts.spots import CHOICES, POSITIONS, PREFLOP_SITUATIONS, STACKS
from engine.charts.writing import write_chart
from engine.errors import InputError
from house.challengers import reading
from house.challengers.preview import changes
from house.challengers.reading import Upload, read_uploads

RANKS = list("AKQJT98765432")
OPENS = {"AA": 1, "AKs": 1, "AKo": 0.5, "22": 0.25}


def grid(cells=OPENS, title="BTN open", write=lambda weight: weight, blank=None):
    rows = [
        [rank, *(write(cells[hand]) if hand in cells else blank for hand in HANDS[13 * row :][:13])]
        for row, rank in enumerate(RANKS)
    ]
    return [[title], [None, *RANKS], *rows]


def bare(cells=OPENS):
    return [row[1:] for row in grid(cells, blank=0)[2:]]


def as_csv(rows, delimiter=",", ending="\n"):
    width = max(map(len, rows))
    lines = (
        delimiter.join("" if cell is None else str(cell) for cell in [*row, *[None] * (width - len(row))])
        for row in rows
    )
    return ending.join(lines).encode()


def as_xlsx(sheets, number_format=None):
    book, data = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 3):
            for column, value in enumerate(row, 2):
                if value is not None:
                    cell = sheet.cell(number, column, int(value) if value in RANKS[5:] else value)
                    cell.number_format = number_format if number_format and value not in RANKS else cell.number_format
    book.save(data)
    return data.getvalue()


def page(chart, choice="raise", position="button", situation="unopened", stack="deep"):
    cells = chart.preflop[POSITIONS.index(position), STACKS.index(stack), PREFLOP_SITUATIONS.index(situation)]
    return {
        hand: round(float(share), 3)
        for hand, share in zip(HANDS, cells[:, CHOICES.index(choice)], strict=True)
        if share
    }


def read(data, name="ranges"):
    return read_uploads([Upload(name, data)]).chart


SAME_RANGE = {
    "text": lambda: b"BTN open: AA, AKs, AKo:0.5, 22:25%",
    "text under a title": lambda: b"\xef\xbb\xbf# Mine\r\n[Button]\r\nRaise:\r\n  aa aks\r\n  ako:0.5, 22:0.25\r\n",
    "csv": lambda: as_csv(grid()),
    "european csv": lambda: (
        b"\xef\xbb\xbf" + as_csv(grid(write=lambda weight: str(weight).replace(".", ",")), ";", "\r\n")
    ),
    "percentages": lambda: as_csv([[], *grid(write=lambda weight: round(100 * weight), blank=0), [], ["Notes"]], "\t"),
    "a gap under the labels": lambda: as_csv([*grid()[:2], [], *grid()[2:]]),
    "bare": lambda: as_csv([["BTN RFI 100bb"], *bare()]),
    "bare, with a gap": lambda: as_csv([["BTN"], *bare()]).replace(b"\n", b"\n \n", 5),
    "bare, with ticks and blanks": lambda: as_csv(
        [["BTN"], *(row[1:] for row in grid(OPENS | {"AA": "x", "KK": "-"})[2:])]
    ),
    "xlsx": lambda: as_xlsx({"Read me": [*[["Hello"]] * 8, [*[None] * 12, "By me"]], "Sheet1": grid()}),
    "a row of a csv": lambda: b'Mine\r\nPosition,Action,Range\r\nBTN,Open,"AA, AKs,\r\nAKo:0.5, 22:25%"\r\n',
    "a row of a european csv": lambda: b"Seat;RFI;% of hands\nButton;AA, AKs, AKo:0.5, 22:0.25;1,4\n",
    "a row of a sheet": lambda: as_xlsx(
        {"BTN": [["Action", "Hands", "Notes"], ["Open", "AA AKs AKo:.5 22:.25", "KK?"]]}
    ),
    "xlsx by its tab, in percent": lambda: as_xlsx({"BU RFI": grid(title=None)}, "0%"),
}


@pytest.mark.parametrize("form", SAME_RANGE)
def test_a_range_reads_the_same_however_it_was_saved(form):
    chart = read(SAME_RANGE[form]())
    assert page(chart) == OPENS and [change.where for change in changes(chart)] == ["Button · over 27 bb"]


def test_grids_side_by_side_and_stacked_keep_their_own_titles():
    left, right = grid({"AA": "x", "KK": "KK"}, "BB vs BTN 3-bet"), grid({"AA": 1, "QQ": 1}, "BB vs BTN call")
    beside = [[*one, *[None] * (15 - len(one)), *other] for one, other in zip(left, right, strict=True)]
    chart = read(as_xlsx({"All": [*beside, [], *grid({"AA": "R", "99": "c", "88": "F", "77": "jam"}, "SB 10bb")]}))
    defence = {"position": "big_blind", "situation": "late_raise"}
    assert page(chart, **defence) == {"AA": 1, "KK": 1} and page(chart, "call", **defence) == {"QQ": 1}
    short = [page(chart, choice, "small_blind", stack="short") for choice in ("raise", "call", "all_in")]
    assert short == [{"AA": 1}, {"99": 1}, {"77": 1}]


def test_a_table_gives_each_range_the_title_of_its_row_and_column():
    defences = [
        ["Position", "Vs", "Stack", "Call", "3-bet"],
        ["BB", "BTN", 100, "QQ", "AA"],
        [None, "UTG", 20, "JJ", "-"],
    ]
    shoves = [["10bb"], ["Position", "All in"], ["SB", 77]]
    chart = read(as_xlsx({"Mine": [["My ranges"], [], *defences, [], *shoves]}))
    assert len(changes(chart)) == 3
    assert [page(chart, choice, "big_blind", "late_raise") for choice in ("call", "raise")] == [{"QQ": 1}, {"AA": 1}]
    assert page(chart, "call", "big_blind", "early_raise", "medium") == {"JJ": 1}
    assert page(chart, "all_in", "small_blind", stack="short") == {"77": 1}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (b"Position,Range\nBTN,AA,KK", "Cell C2 is under no heading"),
        pytest.param(b"Position;Range\n" * 300, "limit of 500 headings", id="many"),
        (b"Position;Range\nBTN;AA, KX", "Cell B2: .*KX"),
        (b"Position;Open;Call\nBTN;AA;KK", "cell C2: It is not clear what it faces"),
    ],
)
def test_a_table_that_is_unclear_is_refused_by_its_cell(table, cause):
    with pytest.raises(InputError, match=cause):
        read(table)


def test_a_range_with_no_title_takes_the_files_name_or_the_forms_word():
    assert page(read(b"AA,KK", "co_open.txt"), position="cutoff") == {"AA": 1, "KK": 1}
    chart = read_uploads([Upload("a.txt", b"KK")], "UTG").chart
    assert page(chart, position="early") == {"KK": 1} and "Aces fold" in changes(chart)[0].warning


@pytest.mark.parametrize(
    ("title", "parts"),
    [
        ("My ranges (final) v2", "; ; ; "),
        ("UTG+1 open 2.5bb", "unopened; middle; ; "),
        ("BB vs. UTG – call, 20 BB", "early_raise; big_blind; medium; call"),
        ("CO vs BTN 3-bet: 4-bet", "three_bet; cutoff; ; raise"),
        ("BTN 100bb vs BB 3bet", "three_bet; button; deep; "),
        ("BTN open vs BB 3bet call", "three_bet; button; ; call"),
        ("BTN open vs 3-bet", "three_bet; button; ; "),
        ("HU vs BB 3bet", "three_bet; heads_up; ; "),
        ("BTN call a 3bet", "three_bet; button; ; call"),
        ("BB call shove", "shove; big_blind; ; call"),
        ("SB 3bet", "early_raise late_raise; small_blind; ; raise"),
        ("BB defend", "early_raise late_raise; big_blind; ; call"),
        ("BB vs HJ/CO call", "early_raise late_raise; big_blind; ; call"),
        ("BB vs CO or BTN: call / 3-bet", "late_raise; big_blind; ; call raise"),
        ("1. BB vs MP2 call", "early_raise; big_blind; ; call"),
        ("07_BB_vs_BTN", "late_raise; big_blind; ; "),
        ("SB open vs BB", "unopened; small_blind; ; "),
        ("CO iso", "limped; cutoff; ; raise"),
        ("big blind deep shove all in", "; big_blind; deep; all_in"),
        ("big blind deep vs shove big", "shove; big_blind; deep; big"),
    ],
)
def test_titles_are_read_as_players_write_them(title, parts):
    assert read_heading(title) == Heading(*(tuple(part.split()) for part in parts.split(";")))


def test_every_page_that_the_editor_paints_comes_back_as_painted():
    pages = list(product(POSITIONS, STACKS, PREFLOP_SITUATIONS))
    painted = {"call": HANDS[20:110], "raise": ["AA"], "big": ["AKs"], "all_in": []}
    lines = (
        f"{' '.join(where).replace('shove', 'vs shove')} {choice}: {','.join(f'{hand}:1' for hand in hands)}"
        for where in pages
        for choice, hands in painted.items()
    )
    chart = read("\n".join(lines).replace("_", " ").encode())
    assert (chart.preflop == chart.preflop[0, 0, 0]).all()
    assert {choice: list(page(chart, choice)) for choice in painted} == {
        choice: list(hands) for choice, hands in painted.items()
    }


def test_letters_say_the_action_whatever_the_title_or_a_legend_lists():
    title, *rows = grid({"AA": "R", "QQ": "C"}, "BB vs BTN (3-bet / call)")
    chart = read(as_csv([title, ["R = raise", "C = call", "A = all in"], *rows]), "raise_or_fold.csv")
    assert [page(chart, choice, "big_blind", "late_raise") for choice in ("raise", "call")] == [{"AA": 1}, {"QQ": 1}]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: as_csv(grid({"AQs": "lots"})), r"cell D3 \(AQs\) holds 'lots'"),
        (lambda: as_xlsx({"S": grid({"KK": date(2027, 1, 2)})}), r"Sheet 'S'.*cell D6 \(KK\)"),
        (lambda: as_xlsx({"BTN": [["Mine"], [], *bare({"AQs": "lots"})]}), r"cell D5 \(AQs\) holds 'lots'"),
        (lambda: as_xlsx({"BTN": bare(), "Button": [[], *bare()]}), "same spot.*grid at B3.*grid at B4"),
        (lambda: as_xlsx({"S": grid({"KK": "=1/2"})}), "Cell D6 of 'S' is a formula"),
        (lambda: as_xlsx({"S": grid({hand: hand for hand in HANDS})}), "colours"),
        (lambda: as_csv([row for row in grid() if row[0] != "9"]), "Cell A8 should label the row 9"),
        (lambda: as_csv(grid()).replace(b",9,8", b",,9,8"), "Cell G2 should label the column 9"),
        (lambda: as_csv([*grid(), *grid()]), "same spot.*B3.*B18"),
        (lambda: as_csv(grid(title="Mine")), "which position"),
        (lambda: as_xlsx({"BTN": grid({})}), "is empty, and colours"),
        (lambda: as_xlsx({"BTN": [row[1:] for row in grid({"AA": 1, "33": 1})[2:]]}), "margin"),
        (lambda: b"BB call: AA", "what it faces"),
        (lambda: b"CO vs a straddle: AA", "what it faces"),
        (lambda: b"CO raise/call: AA", "two actions"),
        (lambda: b"CO fold: 72o", "hands to fold"),
        (lambda: b"BB vs CO: AA\nBB vs BTN: KK", "same spot.*only early raisers"),
        (lambda: b"BTN open: AA\nCO open: T9s+", "line 2.*Tools disagree"),
        (lambda: b"BTN open 22+, AKs", "colon"),
        (lambda: "BTN open: AA".encode("utf-16"), "UTF-8"),
        (lambda: b"PK\3\4 broken", "not a workbook"),
        (lambda: b"version = 1\nname = 'x'\nlayers = ['exploit']", "layers"),
        (lambda: b"", "no range"),
        (lambda: b" " * (3 << 20), "limit"),
    ],
)
def test_a_bad_file_is_refused_by_its_place(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data())


@pytest.mark.parametrize("name", ["machine", "moose", "petey"])
def test_a_written_chart_stands_alone_and_plays_the_same(name):
    chart = read(library_text(name).encode())
    text = write_chart(chart, 'A "name"')
    assert "extends" not in text and parse_chart(text).name == 'A "name"'
    assert np.allclose(parse_chart(text).cells, chart.cells, atol=1e-5)


def test_the_blank_chart_folds_and_ranges_lie_over_a_chart_file():
    blank = Upload("blank.toml", (Path(reading.__file__).parent / "blank.toml").read_bytes())
    chart = read_uploads([Upload("r", b"BTN open: AA"), blank]).chart
    assert (chart.cells[:, 0] < 1).sum() == 1 and not changes(machine())
