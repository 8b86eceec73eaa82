import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.cards import BASICS
from tests.support.decks import AZUSA, as_workbook, led
from tests.support.scryfall import FakeScryfall
from tests.support.server import program

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, server):
    """The page, which must raise no error, break no policy and ask no other server for anything."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", trouble.append)
    page.on(
        "console",
        lambda message: "Content Security Policy" in message.text and trouble.append(message.text),
    )
    page.on(
        "request",
        lambda sent: (
            sent.url.startswith((server.url, "data:", "blob:")) or trouble.append(sent.url)
        ),
    )
    page.goto(server.url)
    expect(page.locator("#verdict")).to_contain_text("No deck yet")
    yield page
    page.close()
    assert trouble == []


def expect_verdict(page, text):
    expect(page.locator("#verdict h2")).to_have_text(text)


def choose(page, format):
    page.select_option("#format", label=format)
    expect(page.locator("#rules-title")).to_have_text(f"The rules of {format}")


def test_paste_see_the_fault_apply_the_fix_and_see_it_legal(page):
    page.fill("#decklist", led("1 Sol Rnig", "3 Fog (M11) 173", size=102))
    expect_verdict(page, "Not legal in Commander")
    assert page.locator("#marks div").evaluate_all(
        "rows => rows.flatMap((row, at) => row.className ? [at + 1] : [])"
    ) == [5, 6]
    page.get_by_role("button", name="Remove 2 copies of Fog").click()
    expect_verdict(page, "Cannot tell yet for Commander")
    page.get_by_role("button", name="Use Sol Ring").click()
    expect_verdict(page, "Legal in Commander")
    expect(page.locator("#decklist")).to_have_value(led("1 Sol Ring", "1 Fog (M11) 173"))
    page.get_by_role("button", name="Undo").click()
    expect_verdict(page, "Cannot tell yet for Commander")


def test_a_click_settles_the_commander(page):
    page.fill("#decklist", f"98 Forest\n1 Omnath, Locus of Mana\n1 {AZUSA}")
    page.get_by_role("button", name=f"Lead with {AZUSA}").click()
    expect_verdict(page, "Legal in Commander")
    expect(page.locator("#decklist")).to_have_value(re.compile(f"^Commander\n1 {AZUSA}\n"))


def test_markup_in_a_name_shows_as_text(page):
    name = "A<img src=x onerror=alert`1`>b<b>c"
    page.fill("#decklist", led(f"1 {name}"))
    expect(page.locator("#findings")).to_contain_text(name)
    assert page.locator(".results img, .results b").count() == 0


def test_examples_parameters_and_sheets(page):
    expect(page.locator("#card-data")).to_contain_text("Built-in cards")
    choose(page, "The Wheel")
    page.click("#example")
    expect(page.locator(".group", has_text="white instants")).to_contain_text("Lightning Helix")
    expect(page.get_by_role("img", name="cards of mana value 2")).to_be_visible()
    page.select_option("[name=base]", "legacy")
    expect_verdict(page, "Not legal in The Wheel")
    expect(page.locator("#rules")).to_contain_text("Scryfall's legacy list")


def test_the_sides_print_without_the_form(page):
    choose(page, "End of the World")
    page.click("#example")
    page.emulate_media(media="print")
    expect(page.locator(".sheet .group")).to_have_count(3)
    expect(page.locator("#form")).to_be_hidden()


def test_a_dropped_workbook_becomes_text(page):
    content = list(
        as_workbook(
            Sheet=[["Qty", "Name", "Board"], [1, AZUSA, "commander"], [99, "Forest", "main"]]
        )
    )
    drop = "bytes => { const data = new DataTransfer(); data.items.add(new File([new Uint8Array(bytes)], 'a.xlsx')); return data }"
    page.dispatch_event("#decklist", "drop", {"dataTransfer": page.evaluate_handle(drop, content)})
    expect_verdict(page, "Legal in Commander")
    expect(page.locator("#decklist")).to_have_value(led().strip() + "\n")


def test_by_keyboard_alone_on_a_phone(page):
    def tab_to(words):
        for _ in range(25):
            page.keyboard.press("Tab")
            if page.evaluate(
                "words => [document.activeElement.id, document.activeElement.textContent].includes(words)",
                words,
            ):
                return
        pytest.fail(f"Tab never reaches {words}")

    page.set_viewport_size({"width": 360, "height": 700})
    tab_to("decklist")
    page.keyboard.insert_text(led("1 Shock", size=101))
    expect_verdict(page, "Not legal in Commander")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    tab_to("Remove Shock")
    page.keyboard.press("Enter")
    expect_verdict(page, "Legal in Commander")


def test_light_and_dark(page):
    backgrounds = set()
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_the_policy_is_strict(server):
    policy = server.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


def test_the_reference_loads_without_a_cdn(page, server):
    page.goto(f"{server.url}/docs/")
    expect(page.get_by_text("Judge one deck in every format")).to_be_visible()


def test_a_page_on_another_origin_can_post(browser, server):
    post = """async (url) => {
        const body = JSON.stringify({format: "modern", decklist: "60 Forest"});
        const response = await fetch(url, {method: "POST", headers: {"Content-Type": "application/json"}, body});
        return [(await response.json()).verdict, response.headers.has("X-Request-ID")];
    }"""
    with FakeScryfall(BASICS) as elsewhere:
        elsewhere.fault = "html"
        page = browser.new_page()
        page.goto(elsewhere.url)
        assert page.evaluate(post, f"{server.url}/v1/validate") == ["legal", True]
