from playwright.sync_api import expect

from tests.support.needs import program


def test_the_programme_follows_the_studio_and_speaks_through_a_reload_and_a_restart(page, league, settings):
    program("espeak-ng")
    (cast := league.folder / "cast.toml").write_text(settings.LEAGUE_CAST.read_text().replace("engine = true", ""))
    league.env |= {"LEAGUE_CAST": str(cast), "LEAGUE_PACE": "0.5"}
    server, clips = league.up(), []
    page.set_viewport_size({"width": 320, "height": 180})
    page.emulate_media(reduced_motion="reduce")
    page.expose_function("onVoice", clips.append)
    page.goto(f"{league.url}/overlay/programme/?voice")
    expect(page.locator(".status")).to_have_text("Live")
    expect(page.locator(".hole .card")).to_have_count(12)
    expect(page.locator(".caption:visible .credit")).to_have_text("From a template")

    league.kill(server)
    expect(page.locator(".status")).to_have_text("Stand by")
    assert clips[0].startswith("UklGR")  # RIFF
    league.json("studio", "break", "--seconds", 600, "--say", "Stay with us.")
    league.up()
    expect(page.locator(".caption:visible .words")).to_have_text("Stay with us.")
    page.reload()
    expect(page.get_by_role("heading", name="On a break")).to_be_visible()
    expect(page.locator(".countdown")).to_contain_text(":")
    expect(page.locator(".play")).to_be_hidden()
    expect(page.locator(".caption")).to_be_hidden()

    # In OBS every scene's page is open, and only the one on air may be heard.
    clips.clear()
    page.goto(f"{league.url}/overlay/table/?voice")
    expect(page.locator(".status")).to_have_text("Live")
    expect(page.locator(".caption:visible .credit")).to_have_text("From a template")
    assert not any(clips)
