import json
import re

from playwright.sync_api import expect

from tests.serving import ROOT

HAN = re.compile("[\u4e00-\u9fff]")


def assert_reads(screen, language):
    page = screen.page
    expect(page.locator("html")).to_have_attribute("lang", language)
    for part in (
        screen.sentence,
        page.locator("nav a[href='./lessons']"),
        page.locator(".sharing"),
    ):
        (expect(part).to_contain_text if language == "zh" else expect(part).not_to_contain_text)(
            HAN
        )
    assert bool(HAN.search(page.title())) == (language == "zh")


def test_two_visitors_read_their_browsers_languages_unless_the_link_says(visit):
    chinese, english = visit(locale="zh-CN"), visit(locale="de-DE")
    assert_reads(chinese, "zh")
    assert_reads(english, "en")
    chinese.open(chinese.page.url + "&lang=en")
    assert_reads(chinese, "en")
    chinese.page.get_by_role("link", name="Your data").click()
    chinese.shows(lang="en", data="mice")
    expect(chinese.page.get_by_test_id("notes")).to_be_empty()


def test_the_switch_fits_a_phone_keeps_the_view_and_lasts(visit, address):
    screen = visit("/?method=ridge&t=0.5", (390, 844))
    screen.button("Menu").click()
    expect(screen.button("中文")).to_be_in_viewport(ratio=1)
    screen.button("中文").click()
    assert_reads(screen, "zh")
    screen.shows(method="ridge", t="0.5", lang="zh")
    released = json.loads((ROOT / "tests/released/version-1.language.json").read_text())
    assert released.items() <= screen.page.evaluate("({ ...localStorage })").items()
    screen.open(f"{address}/proof")
    assert_reads(screen, "zh")
    screen.button("菜单").click()
    screen.button("English").click()
    assert_reads(screen, "en")


def test_a_saved_file_keeps_the_page_s_language(visit, tmp_path):
    screen = visit("/?lang=zh")
    screen.page.locator(".sharing summary").click()
    with screen.page.expect_download(timeout=90_000) as download:
        screen.page.locator("[data-name=download][data-text=view]").click()
    download.value.save_as(tmp_path / "view.html")
    saved = visit((tmp_path / "view.html").as_uri())
    expect(saved.sentence).to_contain_text(HAN)
    expect(saved.page.locator("[data-do=forward]")).to_have_attribute("aria-label", HAN)


def test_the_symbol_stays_from_page_to_page_and_the_share_menu_changes_it(visit):
    screen = visit("/?symbol=w")
    expect(screen.sentence).to_contain_text("w₂ is exactly zero")
    screen.page.get_by_role("link", name="Lessons").click()
    screen.page.locator('a.card[href="./?layout=pair"]').click()
    screen.shows(layout="pair", symbol="w")
    screen.page.reload()
    expect(screen.page.locator(".xtitle").first).to_have_text("w₁")
    assert "β" not in screen.page.locator("body").text_content()
    screen.menu("Share")
    screen.button("theta").click()
    expect(screen.page.locator(".xtitle").first).to_have_text("θ₁")
    screen.shows(symbol="theta")
