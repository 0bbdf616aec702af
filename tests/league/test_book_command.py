import numpy as np
import pytest
from django.core.management import CommandError, call_command

from engine.errors import InputError
from league.management.commands import book
from solver.preflop import calibration, matchups, storage
from solver.preflop.tables import Format


def test_push_or_fold_gives_the_published_figures(command):
    solved = command("book", "solve", "--players", 2, "--stack", 10, "--push-fold")
    assert (solved["shove_pct"], solved["call_pct"]) == pytest.approx((58.4, 37.3), abs=0.5)
    assert solved["sb_value_bb"] == pytest.approx(-0.045371, abs=0.0005)
    assert solved["open_pct"] == {"BTN": solved["shove_pct"]} and solved["gain_bb"] < 0.001 and solved["cpu_s"] >= 0


def test_antes_loosen_the_openers_and_prizes_tighten_the_callers(command):
    def solved(*options):
        return command("book", "solve", "--players", 4, "--stack", 8, "--push-fold", *options)

    plain = solved()
    assert list(plain["open_pct"]) == ["UTG", "BTN", "SB"]
    assert solved("--ante", 1)["open_pct"]["UTG"] > plain["open_pct"]["UTG"] + 5
    assert solved("--ladder", "50,30,20")["call_pct"] < plain["call_pct"] - 10
    assert solved("--ladder")["table"] == "4 seats, 8 bb, push or fold, ICM 10/6/4/3"


def test_a_person_gets_a_grid_and_the_opening_percentages(capsys):
    call_command("book", "solve", "--players", "3", "--stack", "30")
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("3 seats, 30 bb, cash: BTN to act", "72o", "Enters with", "iterations"))


def test_bad_input_is_named(command):
    with pytest.raises(InputError, match="2 to 200 big blinds"):
        command("book", "solve", "--stack", 500)
    with pytest.raises(CommandError, match="first place down"):
        command("book", "solve", "--ladder", "lots")


def test_build_writes_the_equities_and_each_table(command, monkeypatch, tmp_path):
    with np.load(matchups.WINS_FILE) as stored:
        wins = stored["wins"]
    monkeypatch.setattr(matchups, "count_wins", lambda: wins)  # Counting them again takes a quarter of a minute.
    monkeypatch.setattr(matchups, "WINS_FILE", tmp_path / "wins.npz")
    monkeypatch.setattr(book, "shipped", lambda: [Format(2, 20), Format(3, 5)])
    monkeypatch.setattr(book, "file_of", lambda format: tmp_path / f"{format.name}.npz")
    built = command("book", "build")
    assert (built["tables"], built["bytes"]) == (2, sum(path.stat().st_size for path in tmp_path.glob("*.npz")))
    assert storage.load(tmp_path / "3max-5bb-cash.npz").gain_bb <= built["gain_bb"] <= 0.002


def test_fit_gives_each_weight_with_its_error(command, monkeypatch):
    monkeypatch.setattr(calibration, "POTS", calibration.POTS[-2:])
    monkeypatch.setattr(
        calibration, "SIZES", [calibration.StreetSizes((0.7,), (0.7,)), *[calibration.StreetSizes(())] * 2]
    )
    monkeypatch.setattr(calibration, "IN_RANGE", 30)
    monkeypatch.setattr(calibration, "OUTSIDE", 2)
    fitted = command("book", "fit", "--flops", 8)
    assert fitted["weights"].keys() == fitted["errors"].keys() == fitted["in_use"].keys()
    assert all(0 < error < 50 for error in fitted["errors"].values())
