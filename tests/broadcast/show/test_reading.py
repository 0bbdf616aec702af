from base64 import b64decode
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from broadcast.booth import voices
from broadcast.overlay import studio
from broadcast.overlay.models import Studio
from school.classroom.models import Lesson
from tests.support.needs import program
from tests.support.school import FOLDER, play


@pytest.mark.django_db(transaction=True)
def test_the_pros_read_the_lessons_in_turn_through_the_filter_unless_muted(
    command, tmp_path, live_server, monkeypatch, request
):
    program("espeak-ng")
    play(tmp_path, "rose", hands=15, rival=FOLDER)
    command("school", "lesson")
    lesson, said, speak = Lesson.objects.get(), [], voices.speak
    earlier = Lesson.objects.create(
        day=lesson.day - timedelta(days=1), hand=lesson.hand, decision=lesson.decision, content_json=lesson.content_json
    )
    teacher, (first, *others) = lesson.content.teacher, lesson.content.cases
    Studio(id=1, words="Book", muted={one.name: "2027-01-01T00:00+00:00" for one in others}).save()
    clip = speak("Lou", "Hi")._replace(seconds=-1)  # With no wait after it.
    monkeypatch.setattr(voices, "speak", lambda name, text: said.append((name, text)) or clip)
    parts = {one.name: studio.censor().text(one.script.text) for one in (teacher, first)}

    page, heard = request.getfixturevalue("page"), []
    page.set_viewport_size({"width": 320, "height": 180})
    page.expose_function("onVoice", heard.append)
    page.goto(f"{live_server.url}/school/classroom/overlay/?voice&seconds=1")
    expect(page).to_have_url(f"{live_server.url}/school/classroom/{earlier.day}/overlay/?voice&seconds=1")
    page.close()

    assert b64decode(heard[0]) == clip.path.read_bytes()
    assert " ".join(text for _, text in said).startswith(" ".join(parts.values()))
    assert list(dict.fromkeys(name for name, _ in said)) == list(parts)
    assert "Book" in teacher.script.text and "Book" not in str(said)
