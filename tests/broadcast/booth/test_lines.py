import json
import random

import pytest

from broadcast.booth.lines import commentary, phrasebook
from broadcast.booth.live import freshest
from broadcast.booth.writer import booth_model, reworded
from engine.log.audience import RAIL, chair
from school.facts.gate import Facts
from tests.support.booth import PROS, hand_frames, night, usual_censor
from tests.support.hands import deal
from tests.support.model_server import Stream

CENSOR = usual_censor()
NAMES = [pro.name for pro in PROS]
CRACKED = {"holes": "AhAd 7c7d", "board": "Ks9d2c 3h 7s", "play": "raise 500, call"}
BLANKS = {"name": "Moose", "other_name": "Petey", "names": "Vera and Petey", "players": "6", "small": "100"}
BLANKS |= {"big": "200", "cards": "pocket Kings", "other_cards": "Ace-Queen suited", "blinds": "8", "stack": "12,300"}
BLANKS |= {"hand": "14", "verb": "call", "share": "71%", "call": "450", "pot": "1,900", "odds": "24%", "chance": "62%"}
BLANKS |= {"amount": "850", "street": "turn", "holding": "a pair of Nines", "does": "folds", "grade": "blunder"}
BLANKS |= {"loss": "3.4", "when": "at first sight", "dealt": "the J♥", "place": "5th"}


def topics(shown):
    return [line.topic for line in commentary(shown, CENSOR)]


def test_every_template_and_aside_passes_the_gate_on_its_own_facts():
    for topic in phrasebook().topics.values():
        facts = Facts([fact.format_map(BLANKS) for fact in topic.facts], NAMES)
        assert {say: found for say in topic.say if (found := facts.objections(say.format_map(BLANKS)))} == {}
    asides = [aside for moods in phrasebook().asides.values() for mood in moods.values() for aside in mood]
    assert [aside for aside in asides if Facts([], NAMES).objections(aside)] == []


@pytest.mark.parametrize("seed", range(3))
def test_a_line_is_true_to_its_facts_and_owes_nothing_to_later_frames(seed):
    shown = night(seed)
    lines = commentary(shown, CENSOR)
    assert [line.text for line in lines if Facts(line.facts, NAMES).objections(line.text)] == []
    assert {line.credit for line in lines} == {"From a template"}
    assert len({line.text for line in lines}) > 0.8 * len(lines)
    for end in random.Random(seed).sample(range(len(shown)), 4):
        assert commentary(shown[:end], CENSOR) == [line for line in lines if line.step < end]


def test_the_booth_follows_the_story_of_cracked_aces():
    said = commentary(hand_frames(deal([500, 500], **CRACKED)), CENSOR)
    story = ["welcome", "first_hand", "all_in", "price", "calls_off", "race", "ahead", "still", "swing", "doubles"]
    assert [line.topic for line in said] == story
    assert "It makes The Professor the favourite, with a set of Sevens." in said[-2].facts


def test_a_bluff_that_works_and_a_chop_are_called_what_they_are():
    bluff = deal([500, 500], "AhKd 7c2d", "Ks9d4c", "call, check, check, raise 20, fold")
    assert topics(hand_frames(bluff))[-4:] == ["bets_behind", "price", "folds_ahead", "uncontested"]
    chop = topics(hand_frames(deal([500, 500], "AhKd AcKh", "Qs9d4c 3s 2c", "raise 500, call")))
    assert chop[-2:] == ["board", "split"]


@pytest.mark.parametrize(
    ("holes", "board", "named"),
    [
        ("KhJd 7c2d", "As9d4c", "King high"),
        ("AhTd 7c2d", "4s4d3c", "Ace high"),
        ("Kh9c 7c2d", "KsKd3c", "trip Kings"),
        ("8h8c 7c2d", "8sKd3c", "a set of Eights"),
        ("AhTh 7c2d", "4h5h9h", "a flush, Ace high"),
    ],
)
def test_a_hand_is_named_as_a_player_would_name_it(holes, board, named):
    said = commentary(hand_frames(deal([500, 500], holes, board, "call, check, raise 20, fold")), CENSOR)
    assert f"Vera had {named}." in said[-1].facts


def test_a_draw_is_not_called_ahead_nor_a_long_shot_dead():
    draw = deal([500, 500], "JhTh 2c2d", "9h8h3s", "call, check, raise 20, fold")
    assert topics(hand_frames(draw))[-4] == "bets"
    long_shot = deal([500, 500], "AhAd 7c7d", "AsKd2h", "call, check, check, raise 20, fold")
    assert "under 1% to win" in str(commentary(hand_frames(long_shot), CENSOR))


def test_a_walk_a_covering_shove_its_call_and_a_side_pot_are_called_what_they_are():
    assert topics(hand_frames(deal([500, 500], play="fold")))[-1] == "walk"
    assert "covers" in topics(hand_frames(deal([500, 900], **CRACKED | {"play": "raise 900, call"})))
    assert "calls_shove" in topics(hand_frames(deal([900, 500], **CRACKED)))
    three = deal([100, 500, 900], "AhAd KcKd 7c2d", "Js9d4c 3h 8s", "raise 900, call, call")
    assert topics(hand_frames(three))[-2:] == ["showdown", "side_pot"]


@pytest.mark.parametrize("audience", [RAIL, chair(1)])
def test_the_booth_knows_no_card_that_its_audience_does_not(audience):
    hand = deal([500, 500], "AhAd 7c2d", "Ks9d4c", "call, check, raise 20, fold")
    said = commentary(hand_frames(hand, audience), CENSOR)
    assert said[-1].topic == "uncontested"
    assert "Ace" not in str(said)
    assert "Aces" in str(commentary(hand_frames(hand), CENSOR))


def test_a_pro_joins_the_booth_once_knocked_out_unless_muted():
    shown = night(1)
    guests = [line for line in commentary(shown, CENSOR) if line.role == "Knocked out"]
    assert guests[0].topic == "joins"
    assert len({line.topic for line in guests}) > 1
    for line in guests:
        assert line.speaker in [seat.player.name for seat in shown[line.step].seats if seat.status == "out"]
    assert {line.speaker for line in commentary(shown, usual_censor(muted=NAMES))} == {"Lou", "Nadia"}


def test_a_booth_that_falls_behind_drops_lines_and_repeats_none():
    shown = hand_frames(deal([500, 500], **CRACKED))
    steps = {line.topic: line.step for line in commentary(shown, CENSOR)}

    def choice(topic, after=0):
        so_far = shown[: steps[topic] + 1]
        return freshest(so_far, commentary(so_far, CENSOR), after)

    shove = choice("calls_off")
    assert shove.line.topic == "all_in"  # It outweighs the call, and is still fresh.
    assert choice("calls_off", shove.began).line.topic == "calls_off"
    river = choice("swing", shove.began)
    assert river.line.topic == "swing"  # Nothing about the flop or the turn is said over the river.
    assert choice("swing", river.began) is None


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("text", "airs"),
    [
        ("What a river for The Professor!", True),
        ("What a river, worth 9,000 chips!", False),
        ("What a river for Moose!", False),
        ("What a shitty river!", False),
        (Stream([1.0, {"content": '{"text": "What a river!"}'}]), False),
    ],
)
def test_a_model_words_a_line_only_in_time_and_through_the_gate_and_the_filter(model, monkeypatch, text, airs):
    assert booth_model() is None
    monkeypatch.setenv("LEAGUE_BOOTH_MODEL", "talker")
    late = isinstance(text, Stream)
    model.script(text if late else json.dumps({"text": text}))
    line = commentary(hand_frames(deal([500, 500], **CRACKED)), CENSOR)[-2]
    said = reworded(line, booth_model(), CENSOR, within_s=0.3 if late else 60)
    written = (text, "Written by talker, and checked against the facts")
    assert (said.text, said.credit) == (written if airs else (line.text, "From a template"))
