import pytest
from playwright.sync_api import expect

from tests.support.combos import LEADER, snapshot_with, variant
from tests.support.decks import led
from tests.support.pages import assert_accessible, settle, visit
from tests.support.server import Server


@pytest.fixture
def combo_server(tmp_path):
    snapshot_with(tmp_path / "data", variant("1-2", "R", "Alpha", "Beta"))
    with Server(tmp_path, VALIDATOR_DATA_DIR=tmp_path / "data") as running:
        yield running


def test_the_page_holds_a_deck_to_its_whole_bracket(chromium, combo_server):
    with chromium.new_page() as page:
        visit(page, f"{combo_server.url}/?format=commander")
        page.fill("#decklist", led("1 Alpha", "1 Beta", by=[LEADER]))
        page.fill("[name=bracket]", "3")
        settle(page)
        expect(page.locator("#verdict")).to_contain_text("1 problem")
        expect(page.locator("#sheets")).to_contain_text("Likely bracket 4")
        expect(page.get_by_role("link", name="See it on Commander Spellbook")).to_have_attribute(
            "href", "https://commanderspellbook.com/combo/1-2"
        )
        assert_accessible(page)
        page.uncheck("[name=bracket_strict]")
        settle(page)
        page.reload()
        expect(page.locator("#verdict h2")).to_contain_text("Legal in Commander")
