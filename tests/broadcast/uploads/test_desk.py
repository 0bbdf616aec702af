import pytest

from broadcast.uploads import google
from broadcast.uploads.forms import WordsForm, suggested
from broadcast.uploads.models import Upload, YouTubeAccount
from engine.errors import InputError


def test_finished_videos_wait_with_their_words_and_nothing_goes_unasked(staff, make_video):
    video = make_video("Moose <3 aces", description="A night to forget.", held=True)
    make_video("Half done", state="rendering")
    page = staff.get("/uploads/").text
    assert "Moose &lt;3 aces" in page and "Half done" not in page
    page = staff.get(f"/uploads/{video.id}/").text
    assert 'value="Moose ‹3 aces"' in page and "A night to forget." in page and "<video" in page
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ({"title": " "}, "required"),
        ({"title": "x" * 101}, "at most 100"),
        ({"title": "A > B"}, "allows neither"),
        ({"title": "Fine", "description": "♠" * 1667}, "this has 5,001"),
    ],
)
def test_words_past_youtubes_limits_are_refused_at_the_desk(admin_client, make_video, words, cause):
    YouTubeAccount.objects.create(name="League TV")
    response = admin_client.post(f"/uploads/{make_video().id}/", {"order": "upload", **words})
    assert (response.status_code, cause in response.text, Upload.objects.count()) == (400, True, 0)


def test_the_suggested_words_always_fit(make_video):
    words = suggested(make_video("<" * 300, description="0:00 ♠♠♠ <b>\n" * 900))
    assert WordsForm(words).is_valid()
    assert words["description"].endswith("‹b›")


def test_a_sign_in_counts_once_and_only_in_the_browser_that_began_it(admin_client, consent):
    back = consent()
    assert "not begun here" in admin_client.get(back.replace("state=", "state=é"), follow=True).text
    assert "not begun here" in admin_client.get(back, follow=True).text
    assert "not given your consent" in admin_client.get(consent().partition("&code")[0], follow=True).text
    assert not YouTubeAccount.objects.exists()


def test_half_the_permissions_are_not_enough(youtube, admin_client, consent):
    back = consent()
    (asked,) = youtube.consents.values()
    asked["scope"] = asked["scope"].split()[0]
    assert "need both permissions" in admin_client.get(back, follow=True).text
    assert not YouTubeAccount.objects.exists()


def test_disconnecting_voids_the_token(youtube, staff):
    staff.post("/uploads/disconnect/")
    assert youtube.revoked and not YouTubeAccount.objects.exists()


def test_connecting_says_what_it_lacks(admin_client):
    assert "Open the desk at 127.0.0.1" in admin_client.post("/uploads/connect/", follow=True).text
    admin_client.post("/uploads/connect/", headers={"Host": "127.0.0.1"})
    assert "CLIENT_SECRET first" in admin_client.get("/uploads/").text


def test_a_stand_in_must_be_on_this_machine(monkeypatch):
    monkeypatch.setenv("LEAGUE_YOUTUBE_STAND_IN", "http://elsewhere.invalid")
    with pytest.raises(InputError, match="must be on 127"):
        google.address(google.API, "/")


def test_behind_a_proxy_google_sends_you_back_to_the_public_address(youtube, admin_client, settings):
    settings.LEAGUE_URL, settings.ALLOWED_HOSTS = "https://poker.example", ["poker.example"]
    page = admin_client.post("/uploads/connect/", secure=True, headers={"Host": "poker.example"}).url
    assert "redirect_uri=https%3A%2F%2Fpoker.example%2Fuploads%2Fconnected%2F&" in page
