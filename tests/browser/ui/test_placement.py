"""Where the tooltip stands, and how it looks whatever the page does."""

import pytest
from browser.harness import wait_for

WORD = "|冷蔵庫を開けた。"
LOOKS = ("color", "backgroundColor", "fontSize", "fontFamily", "lineHeight", "letterSpacing", "direction", "width")


def overlap(one, other, start, end):
    return one[start] < other[end] and other[start] < one[end]


def assert_on_screen(browser, card):
    width, height = browser.evaluate("() => [innerWidth, innerHeight]")
    assert 0 <= card["left"] < card["right"] <= width
    assert 0 <= card["top"] < card["bottom"] <= height


@pytest.mark.parametrize("corner", ["top: 0; left: 0", "top: 45%; right: 0", "bottom: 0; right: 0"])
def test_it_stays_on_screen_and_off_the_line_even_with_a_panel_open(look_up, tooltip, browser, corner):
    look_up(WORD, style=f"position: fixed; margin: 0; {corner}")
    browser.press("k")
    tooltip.wait(".kanji")
    card = tooltip.box(".card")
    assert_on_screen(browser, card)
    assert not overlap(card, browser.box_of(WORD), "top", "bottom")


@pytest.mark.parametrize("edge", ["left: 0; top: 0", "right: 0; bottom: 0"])
def test_it_stands_beside_a_column_of_vertical_text(look_up, tooltip, browser, edge):
    look_up(WORD, style=f"position: fixed; margin: 0; writing-mode: vertical-rl; {edge}")
    card = tooltip.box(".card")
    assert_on_screen(browser, card)
    assert not overlap(card, browser.box_of(WORD), "left", "right")


def test_it_neither_moves_nor_closes_as_the_pointer_goes_along_a_line(visit, tooltip, browser):
    visit("<p>冷蔵庫の牛乳を台所で飲んだ。</p>")
    browser.shift_hover(*browser.at("|冷蔵庫"))
    tooltip.wait(".headword", "冷蔵庫")
    tooltip.run("""root => {
      const card = root.querySelector(".card");
      card.addEventListener("beforetoggle", () => card.setAttribute("data-toggled", ""));
    }""")
    start = tooltip.box(".card")
    for word in ("牛乳", "台所", "飲"):
        browser.shift_hover(*browser.at(f"|{word}"))
        tooltip.wait(".headword", word)
        now = tooltip.box(".card")
        assert (now["left"], now["top"], now["width"]) == (start["left"], start["top"], start["width"])
    assert not tooltip.texts("[data-toggled]")


def test_another_character_of_the_same_word_keeps_the_open_panel(look_up, tooltip, browser):
    look_up(WORD)
    browser.press("k")
    tooltip.wait(".kanji")
    tooltip.run("root => root.querySelector('.card').style.removeProperty('width')")
    browser.shift_hover(*browser.at("冷蔵|庫"))
    wait_for(lambda: tooltip.run("root => root.querySelector('.card').style.width"), "it was not placed again")
    assert tooltip.texts(".kanji")


@pytest.mark.parametrize(
    ("css", "policy"),
    [
        ("* { all: unset !important } style, title { display: none !important }", ""),
        ("html { font-size: 3px; letter-spacing: 1em; direction: rtl; --ink: red; color-scheme: dark }", ""),
        ("html { zoom: 1.5 } html > :not(body) { display: none !important; opacity: 0 !important }", ""),
        ("", "default-src 'none'; require-trusted-types-for 'script'"),
    ],
    ids=["reset", "inherited", "zoomed-and-hidden", "csp"],
)
def test_the_page_cannot_restyle_it(look_up, tooltip, css, policy):
    def looks():
        return [tooltip.style(".meaning", name) for name in LOOKS], round(tooltip.box(".card")["width"])

    look_up(WORD)
    usual = looks()
    look_up(WORD, more=f"<style>{css}</style>", headers={"Content-Security-Policy": policy})
    assert looks() == usual


def test_it_follows_the_system_theme_unless_one_is_chosen(look_up, tooltip, browser):
    def is_dark():
        return int(tooltip.style(".card", "backgroundColor").removeprefix("rgb(").split(",")[0]) < 128

    look_up(WORD)
    assert not is_dark()
    try:
        browser.prefer("dark")
        wait_for(is_dark)
        browser.configure(theme="light")
        wait_for(lambda: not is_dark())
    finally:
        browser.prefer("light")
