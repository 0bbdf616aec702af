import random

import pytest

from school.facts.gate import Facts

FACTS = Facts(
    [
        "Moose was the button with A♥ 10♥ on a flop of K♠ 7♦ 2♣, making high card Ace.",
        "There was a pot of 125 bb and 2.5 bb to call, with 1,200 chips behind.",
        "The Book would call 75%, raise 25% of the time, and Auntie Rose folds 50%.",
    ],
    roster=["Moose", "Auntie Rose", "Petey", "The Professor"],
)


@pytest.mark.parametrize(
    "text",
    [
        "Moose called 2.5 into 125, with 1200 behind.",
        "It was two point five, or two and a half, into one hundred and twenty-five.",
        "Call seventy-five percent of the time, dear, and raise 25 per cent.",
        "Three quarters of the time you call. A quarter is a raise, and Rose folds half.",
        "He had twelve hundred behind, or 1.2k, or one thousand two hundred.",
        "With Ah Th, or ATs, or ace-ten suited, the king of spades is bad news.",
        "As the Book says, no one should three-bet. Ah, well: the seven of diamonds helps nobody's two pair.",
        "Folding is Moose's mistake. I think the EV is plain!",
        "A 2.5 bet is a small one, and a costly one. One should not second-guess it, or double down.",
        "The flop brought a seven. With A-10 suited, or A10s, fear the K ♠.",
        "Timber! Aggressive play pays. Results vary, sadly. Sadly, GTO is no café.",
    ],
)
def test_what_is_in_the_facts_passes_however_it_is_written(text):
    assert FACTS.objections(text) == []


@pytest.mark.parametrize(
    ("text", "invented"),
    [
        ("It cost 3.5 bb.", "3.5"),
        ("It cost 12 bb.", "12"),
        ("It cost 1,250 chips.", "1,250"),
        ("It cost seven big blinds.", "seven"),
        ("He lost twenty-six.", "twenty-six"),
        ("He lost one hundred and twenty.", "one hundred and twenty"),
        ("He lost 125 thousand.", "125 thousand"),
        ("Call 125% of the time.", "125%"),
        ("It is 75 bb.", "75"),
        ("Call forty percent.", "forty percent"),
        ("Raise a third of the time.", "a third"),
        ("Bet ⅓ of it.", "1⁄3"),
        ("That is twice the price.", "twice"),
        ("He came 4th.", "4"),
        ("He lost thousands.", "thousands"),
        ("It cost ４４ bb.", "44"),
        ("It cost 125\u200b125 bb.", "125125"),
        ("He held As.", "As"),
        ("He held Q♥.", "Q♥"),
        ("He held the ace of spades.", "ace of spades"),
        ("He held AKs.", "AKs"),
        ("He held ATo.", "ATo"),
        ("He held pocket aces.", "pocket aces"),
        ("He feared a queen.", "a queen"),
        ("He feared nines.", "nines"),
        ("Ask petey.", "Petey"),
        ("Doyle would call.", "Doyle"),
        ("It was pure Ivey.", "Ivey"),
        ("Kelly would call.", "Kelly"),
        ("Fred would call.", "Fred"),
        ("It cost only one big blind.", "one"),
        ("It is the one percent.", "one percent"),
        ("It was a 125.5 bet.", "125.5"),
        ("He lost seventy-one of them.", "seventy-one"),
        ("It cost _nine_ bb.", "nine"),
        ("It cost ninetyfive bb.", "ninetyfive"),
        ("It grew ninefold.", "ninefold"),
        ("He is in the forties.", "forties"),
        ("He lost a trillion.", "trillion"),
        ("He is trebling it.", "trebling"),
        ("It cost n\u0456ne bb.", "n\u0456ne"),
        ("It cost nïne bb.", "nine"),
        ("He held K-K.", "K-K"),
        ("He held kk.", "kk"),
        ("He held A ♠.", "A ♠"),
        ("He held ♠A.", "♠A"),
        ("He held the spade ace.", "spade ace"),
        ("He held the ace-of-spades.", "ace-of-spades"),
        ("He held a♥,q♠.", "q♠"),
        ("He held pocket Ks.", "pocket Ks"),
        ("He held big slick.", "big slick"),
        ("He held 🂡.", "🂡"),
        ("He feared a nine.", "a nine"),
    ],
)
def test_an_invented_number_card_or_name_is_caught(text, invented):
    assert FACTS.objections(text) == [invented]


def test_any_text_is_read_without_an_error_and_passes_as_its_own_facts():
    pieces = "one hundred and point five a half third 1/0 3/4 . , - % k 10 10h As of hearts pocket ace É ſix İ 0 ٣ ½ ²"
    dice = random.Random(8)
    for _ in range(400):
        text = "".join(
            dice.choice(pieces.split()) + dice.choice(["", " ", " ", "-"]) for _ in range(dice.randint(1, 9))
        )
        assert Facts([text]).objections(text) == [], text
