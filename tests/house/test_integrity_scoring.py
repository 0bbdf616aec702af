import json

import msgspec
import numpy as np
import pytest
from sklearn.metrics import average_precision_score, brier_score_loss

from engine.errors import InputError
from house.integrity.contract import Item, dataset_hash, request_for
from house.integrity.scoring import Score, curves, score, weights_for
from tests.support.needs import shared

DETECT = "/house/integrity/detect"


@pytest.fixture
def scored(command, tmp_path):
    def run(given):
        (path := tmp_path / "scores.json").write_text(json.dumps(given))
        return command("integrity", "score", path)

    return run


@pytest.fixture
def example():
    return json.loads(shared("poker44/microsession-request.v1.json").read_text())


def test_scores_match_poker44s_own(scored):
    for case in json.loads(shared("poker44/scoring-cases.json").read_text()):
        given, wanted = case["input"], case["output"]
        found = scored(given)
        assert weights_for(given["labels"], given["actor_groups"]) == pytest.approx(wanted["sample_weights"])
        for name in Score.__struct_fields__:
            assert found[name] == pytest.approx(wanted[name], abs=1e-9), case["name"]


@pytest.mark.parametrize("seed", range(10))
def test_the_parts_agree_with_scikit_learn_and_a_constant_earns_nothing(seed):
    rng = np.random.default_rng(seed)
    labels, actors = rng.integers(2, size=150), rng.integers(13, size=150)
    risks, weights = (0.6 * rng.random(150) + 0.4 * labels).round(1), weights_for(labels, actors)
    found = score(risks, labels, weights)
    assert found.average_precision == pytest.approx(average_precision_score(labels, risks, sample_weight=weights))
    assert found.brier_skill == pytest.approx(1 - 4 * brier_score_loss(labels, risks, sample_weight=weights))
    assert score([0.5] * 150, labels, weights).reward == 0
    assert curves([0.5] * 150, labels, weights).precision_recall == [(1, 0.5)]


@pytest.mark.parametrize("people", range(20, 260, 20))
def test_exactly_five_percent_is_within_the_limit_and_one_more_is_not(people):
    labels = [1] * 10 + [0] * people
    for wronged, recall in ((people // 20, 1), (people // 20 + 1, 0)):
        risks = [0.8] * 10 + [0.9] * wronged + [0.1] * (people - wronged)
        assert score(risks, labels, weights_for(labels, range(len(labels)))).recall_at_fpr_05 == pytest.approx(recall)


def test_bad_scores_earn_zero_and_a_bad_file_names_its_fault(scored):
    sound = {"risk_scores": [0, 1], "labels": [0, 1], "actor_groups": ["a", "b"]}
    for labels in ([0, 1], [0.0, 1.0], [False, True]):
        assert scored(sound | {"labels": labels})["reward"] == 1
    for risks in ([0, 1.5], [-0.1, 1], [0], [0, float("nan")], [0, float("inf")]):
        assert scored(sound | {"risk_scores": risks})["reward"] == 0
    for change, words in (({"labels": [0, 2]}, "labels"), ({"actor_groups": ["a"]}, "one actor group")):
        with pytest.raises(InputError, match=words):
            scored(sound | change)


def test_an_item_with_no_actor_is_an_actor_of_its_own(scored):
    given = {"risk_scores": [0.1, 0.2, 0.6, 0.9, 0.7], "labels": [0, 0, 0, 0, 1]}
    assert scored(given | {"actor_groups": ["", "", "", None, "b"]}) == scored(given | {"actor_groups": [*"vwxyz"]})


def test_our_hash_of_poker44s_example_is_its_own(example):
    items = msgspec.convert(example["items"], list[Item])
    assert dataset_hash(items) == "95ce613bec3624774558f3a6736941e82eb0998b37c69c1dd1741fb3523ff925"
    assert request_for(example["window_id"], items).dataset_hash == dataset_hash(items)


def test_our_detector_answers_the_contract_without_a_database(client, example):
    example["items"] = [example["items"][0] | {"item_id": str(number)} for number in range(256)]
    answer = client.post(DETECT, example, "application/json").json()
    (risk,) = set(answer["risk_scores"])
    assert 0 < risk < 1
    assert answer["predictions"] == [risk >= 0.5] * 256
    assert answer.keys() == json.loads(shared("poker44/microsession-response.v1.json").read_text()).keys()


def test_our_detector_refuses_what_the_contract_forbids(client, example):
    (item,) = example["items"]
    first = item["decisions"][0]
    wrong = {
        "is_bot": [item | {"is_bot": True}],
        "Label": [item | {"decisions": [first | {"Label": 1}, *item["decisions"][1:]]}],
        "after the flop": [item | {"decisions": [first] * 4}],
        "length >= 4": [item | {"decisions": item["decisions"][1:]}],
        "another window": [item | {"window_id": "other"}],
        "same id": [item, item],
        "length <= 256": [item] * 257,
    }
    for words, items in wrong.items():
        refused = client.post(DETECT, example | {"items": items}, "application/json")
        assert (refused.status_code, words in refused.json()["error"]) == (400, True), words
    for body, status in ((b"", 400), (b'{"window_id":"\xff"}', 400), (b" " * ((16 << 20) + 1), 413)):
        assert client.generic("POST", DETECT, body).status_code == status
