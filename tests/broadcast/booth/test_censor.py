import pytest
from django.template import Context, Template
from msgspec.structs import replace

from broadcast.booth.censor import BLEEP, Censor
from broadcast.overlay import studio
from engine.frames import Thought
from engine.log.events import Player
from tests.support.booth import hand_frames, usual_censor
from tests.support.hands import deal


@pytest.mark.parametrize(
    "word",
    [
        "SHIT",
        "bullshit",
        "sh1t",
        "$hit",
        "shiiiit",
        "s h i t",
        "s.h.i.t",
        "sh*t",
        "ｓｈｉｔ",
        "shït",
        "sh\u200bit",
        "ѕhіt",
    ],
)
def test_a_banned_word_is_bleeped_however_it_is_dressed(word):
    assert usual_censor().text(f"Oh {word}, again") == f"Oh {BLEEP}, again"


@pytest.mark.parametrize("link", ["https://example.org/win", "www.example.test", "example.com/win"])
def test_links_do_not_air(link):
    assert usual_censor().text(f"See {link} now") == f"See {BLEEP} now"


@pytest.mark.parametrize(
    "text", ["A5s is a classy pass", "Raise to 455 with A 5 5", "He has hit it, as soon as", "Café cocktails, 2.5 bb"]
)
def test_poker_talk_is_left_alone(text):
    assert usual_censor().text(text) == text


def test_the_list_is_read_as_people_type_it():
    censor = Censor("  Donk*\r\n\r\nbad beat, luck; *\n")
    assert censor.text("Donkey, a bad-beat story, lucky luck") == f"{BLEEP}, a {BLEEP} story, lucky {BLEEP}"
    assert Censor("").text("shit") == "shit"


@pytest.mark.parametrize(
    "words",
    [
        "\ufeffdonk*\rbad\xa0beat\r🐟",
        "donk*\tbad beat\t🐟",
        "donk* | bad  beat | 🐟",
        '["donk*", "bad beat", "🐟"]',
        "- “donk*”\n* bad beat.\n• 🐟",
        "1. d*nk*\n2) bad beat\n3. 🐟",
    ],
)
def test_a_pasted_list_bans_the_same_words(words):
    assert Censor(words).text("A donkey, a bad beat, Sinbad beat 🐟") == f"A {BLEEP}, a {BLEEP}, Sinbad beat {BLEEP}"


def test_a_streaming_thought_never_shows_the_start_of_a_banned_word():
    thought = "This is shit luck"
    assert {usual_censor().draft(thought[:end]) for end in range(len(thought))} == {
        "",
        "This",
        "This is",
        f"This is {BLEEP}",
    }


def test_an_unfit_name_becomes_its_seat_and_a_muted_seat_says_nothing():
    frame = hand_frames(deal([100] * 4))[-1]
    for number, name in ((1, "BigDick99"), (2, "Heckler")):
        frame.seats[number].player = Player(name, "#ffffff", "person", "person", f"{name}'s bot")
    frame.thought = Thought(0, "Oh shit.", "clean", "")
    aired = usual_censor(muted=["Heckler"]).frame(frame)
    assert [seat.player.name for seat in aired.seats] == ["Vera", "Seat 2", "Seat 3", "Moose"]
    assert aired.thought.text == f"Oh {BLEEP}."
    assert "Dick" not in str(aired)
    assert "Heckler" not in str(aired)

    muted = usual_censor(muted=["Vera"]).frame(frame)
    assert (muted.seats[0].player.name, muted.thought.text) == ("Vera", "")
    assert frame.thought.text == "Oh shit."
    assert not usual_censor().pro(replace(frame.seats[0].player, colour="#000000"))


@pytest.mark.django_db
def test_a_page_that_is_rendered_whole_passes_the_filter_and_keeps_its_markup():
    studio.mute("Heckler")
    page = Template(
        '{% load on_air %}{% filter aired %}<p class="ass">{{ a }}</p>{{ b|json_script:"b" }}{% endfilter %}'
    )
    html = page.render(Context({"a": "<b>Heckler's shit", "b": {"said": ["so\nshit", 5]}}))
    data = r'{"said": ["so\n\u2022\u2022\u2022", 5]}'
    assert (
        html
        == f'<p class="ass">&lt;b&gt;{BLEEP}&#x27;s {BLEEP}</p><script id="b" type="application/json">{data}</script>'
    )


def test_staff_edit_the_filter_in_the_admin(admin_client):
    studio.cut_to("break")
    page = admin_client.get("/admin/broadcast/studio/", follow=True)
    assert "*shit*" in page.text
    admin_client.post(page.request["PATH_INFO"], {"words": "donkey\r\nfish"})
    assert studio.censor().text("A shit fish") == f"A shit {BLEEP}"
    assert studio.current().showing == "break"
