import re

from playwright.sync_api import expect

from tests.support.model_server import Stream


def test_a_viewer_watches_a_live_hand_through_a_restart_and_steps_through_its_replay(page, league, model):
    thought = [{"content": '{"action": "call", "reason": "<b>Slowly</b>'}, 0.7, {"content": ' does it."}'}]
    model.script(Stream(thought))
    league.env |= model.env | {"LEAGUE_PACE": "0.1", "OPENAI_PLAYER3": "steady"}
    server = league.up()
    page.goto(league.url)
    expect(page.locator(".strap .status")).to_have_text("Live")
    expect(page.locator(".seat .mind")).to_have_text(
        ["The Engine", "Playing a chart", "steady"] + ["Playing a chart"] * 3
    )
    # While the thought is still streaming, the clock runs and the verdict is up, with no action marked on it.
    page.wait_for_function(
        """() => document.querySelector("[data-streaming]")?.textContent === "<b>Slowly</b>"
            && document.querySelector(".clock").textContent
            && document.querySelector(".verdict:not([hidden]) li") && !document.querySelector("[data-played]")""",
        timeout=60_000,
    )

    league.kill(server)
    expect(page.locator(".strap .status")).to_have_text("Reconnecting")
    league.up()
    expect(page.locator(".strap .status")).to_have_text("Live")
    page.get_by_role("link", name=re.compile(r"^Hand 1\b")).click()

    headline = page.locator(".headline")
    expect(headline).to_have_text("Hand 1 is dealt")
    expect(page.locator(".hole .card")).to_have_count(12)
    page.keyboard.press("ArrowRight")
    expect(headline).to_have_text("Auntie Rose to act")
    expect(page.locator("blockquote")).to_have_text("<b>Slowly</b> does it.")
    page.keyboard.press("ArrowRight")
    page.reload()
    expect(headline).to_have_text("Auntie Rose calls 100")
    expect(page.locator("[data-played] .label")).to_have_text("Call")
    page.get_by_role("button", name="Big blinds").click()
    expect(headline).to_have_text("Auntie Rose calls 1 bb")
    page.keyboard.press("End")
    expect(headline).to_contain_text("wins")
    page.keyboard.press("Home")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(headline).to_have_text("Auntie Rose to act")
    page.get_by_role("link", name="Verify this deck").click()
    expect(page.locator("#deck h2")).to_have_text("The deck verifies")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_pages_fit_a_phone_results_can_be_hidden_and_the_overlay_is_transparent(page, league):
    game = league.json("play", "--seat", "rose", "moose", "petey", "--hands", 3, "--seed", "browser")["game"]
    league.up()
    page.set_viewport_size({"width": 360, "height": 740})
    for path in ("/", "/games/", "/cast/", "/book/", f"/games/{game}/", f"/games/{game}/hands/1/", "/hands/"):
        page.goto(league.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path

    page.goto(f"{league.url}/book/")
    page.get_by_label("Seats").select_option("2")
    expect(page.locator(".summary h2")).to_have_text("BTN to act")
    page.get_by_role("link", name=re.compile("^Raise to")).first.click()
    expect(page.locator(".summary h2")).to_have_text("BB to act")
    page.locator(".strategy li").first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".pointed")).to_have_text("AKs")

    page.goto(f"{league.url}/hands/")
    expect(page.locator(".who").first).to_be_visible()
    page.get_by_role("button", name="Display").click()
    page.get_by_role("button", name="Hide results").click()
    page.goto(f"{league.url}/games/{game}/")
    expect(page.locator(".who:visible, .standings:visible")).to_have_count(0)
    page.get_by_role("button", name="Display").click()
    page.get_by_role("button", name="Hide results").click()

    page.goto(f"{league.url}/games/{game}/hands/1/")
    page.get_by_role("link", name=re.compile("calls$")).first.click()
    expect(page.locator(".strap .status")).to_have_text("Ghost line")

    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(f"{league.url}/overlay/")
    expect(page.locator(".hole .card")).to_have_count(12)
    assert page.locator(".air").bounding_box() == {"x": 0, "y": 0, "width": 1920, "height": 1080}
    for element in ("html", "body"):
        expect(page.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
