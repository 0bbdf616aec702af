import gzip
from collections import Counter

import pytest
from msgspec.structs import replace

from engine.errors import InputError
from engine.grades import ev_lost
from engine.log.events import Line, Verdict
from engine.rules.betting import CHECK, Action
from school.bench import building, solving
from school.bench.pack import open_pack, path_of, write_pack

TARGETS = {"flop": 1, "turn": 0.3, "river": 0.3}


def test_the_shipped_pack_is_the_one_that_scores_are_quoted_against():
    pack = open_pack()
    assert len(pack.spots) == 550
    assert pack.hash == "bfa541366d90690233ebc1655d2f00b572157b839302c1f57ea8fd0e1b80af3b"


def test_every_spot_prices_every_verb_and_all_in_and_met_its_target():
    for spot in open_pack().spots:
        legal, lines = spot.observation.legal, spot.verdict.lines
        assert {line.verb for line in lines} == set(legal.actions)
        assert not any(legal.refusal(line.action) for line in lines)
        assert [line.to for line in lines] == sorted(line.to for line in lines)
        assert lines[-1].to == (legal.max_raise_to or 0)
        assert (spot.verdict.exploitability or 0) <= TARGETS.get(spot.observation.street, 0)


def test_nothing_dominates_the_pack_or_its_first_hundred():
    for spots in (open_pack().spots, open_pack().spots[:100]):
        for facet, most in {"street": 0.26, "position": 0.35, "pot": 0.5, "depth": 0.5, "facing": 0.7}.items():
            assert max(Counter(spot.strata[facet] for spot in spots).values()) <= most * len(spots), facet
        flops = Counter(frozenset(spot.observation.board[:3]) for spot in spots if spot.observation.board)
        assert max(flops.values()) <= 5


def test_every_seat_opens_and_defends_before_the_flop():
    preflop = [spot.strata for spot in open_pack().spots if not spot.observation.board]
    met = Counter((strata["position"], strata["pot"]) for strata in preflop)
    assert max(met.values()) <= 0.1 * len(preflop)
    assert min(met[seat, "unraised"] for seat in ("UTG", "HJ", "CO", "BTN", "SB")) >= 4
    assert min(met[seat, "single-raised"] for seat in ("HJ", "CO", "BTN", "SB", "BB")) >= 4


@pytest.mark.parametrize(("to", "lost"), [(100, 2), (200, 2), (300, 1), (400, 0), (700, 6), (1000, 12)])
def test_a_free_size_is_valued_between_its_neighbours(to, lost):
    lines = Line("check", 0, 0, 5), Line("raise", 200, 0, 8), Line("raise", 400, 1, 10), Line("raise", 1000, 0, -2)
    verdict = Verdict(0, "solved", lines, 0)
    assert (ev_lost(verdict, Action("raise", to)), ev_lost(verdict, CHECK)) == (lost, 5)


def test_a_build_that_is_interrupted_ends_in_the_same_pack(monkeypatch, tmp_path):
    monkeypatch.setattr(building, "POTS", ((100, 2),))  # Narrow ranges and loose targets solve quickly.
    monkeypatch.setattr(solving, "TARGETS", dict.fromkeys(solving.TARGETS, (20, 20)))
    whole, resumed = tmp_path / "a" / "p.json.gz", tmp_path / "b" / "p.json.gz"
    building.build_pack(whole, "p", 4, "57")

    def interrupt(found):
        if found:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        building.build_pack(resumed, "p", 4, "57", interrupt)
    with resumed.with_name("p.part").open("a") as journal:
        journal.write('{"deals": [{"torn')
    building.build_pack(resumed, "p", 4)
    assert resumed.read_bytes() == whole.read_bytes()
    assert [path.name for path in resumed.parent.iterdir()] == ["p.json.gz"]


@pytest.mark.parametrize(
    "content",
    [b"", b"junk", gzip.compress(b'{"version": 2}'), gzip.compress(b"{}")[:-9]],
    ids=["empty", "not gzip", "a later version", "cut short"],
)
def test_a_broken_pack_is_named(settings, tmp_path, content):
    settings.LEAGUE_HOME = tmp_path
    path_of("mine").parent.mkdir()
    path_of("mine").write_bytes(content)
    with pytest.raises(InputError, match=r"mine\.json\.gz: Not a pack"):
        open_pack("mine")


def test_a_pack_whose_spots_have_no_hands_is_named(settings, tmp_path):
    shipped, settings.LEAGUE_HOME = open_pack().file, tmp_path
    path_of("mine").parent.mkdir()
    write_pack(replace(shipped, deals=(), spots=shipped.spots[:1]), path_of("mine"))
    with pytest.raises(InputError, match="mine is damaged"):
        assert open_pack("mine").spots


def test_a_name_cannot_leave_the_folder():
    with pytest.raises(InputError, match="cannot name a pack"):
        open_pack("../league")
