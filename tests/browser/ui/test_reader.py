"""The reader page."""

from browser.harness import wait_for
from browser.ui.controls import open_page


def read(browser, text):
    page = open_page(browser, "reader")
    page.click("#edit")
    page.enter("#source", text)
    page.click("#edit")
    return page


def switch(page, aid, *, on):
    if page.read(f"#{aid}", "checked") != on:
        page.click(f"#{aid}")


def test_it_opens_on_first_install_with_a_sample_that_can_be_looked_up(browser, tooltip):
    assert browser.first_page == browser.extension_url("pages/reader/reader.html")
    page = open_page(browser, "reader")
    page.run("() => sessionStorage.clear()")
    page = open_page(browser, "reader")
    page.wait("#text ruby")
    browser.click(*browser.at("|祖"))
    tooltip.wait(".meaning", "grandmother")


def test_furigana_and_meanings_can_be_switched_on_and_off(browser):
    page = read(browser, "冷蔵庫を開けた。")
    switch(page, "furigana", on=True)
    switch(page, "glosses", on=True)
    page.wait("#text rt[lang=en]", "refrigerator")
    assert "".join(page.texts("#text rt:not([lang])")) == "れいぞうこあ"
    switch(page, "furigana", on=False)
    switch(page, "glosses", on=False)
    page.wait_gone("#text rt")
    assert page.texts("#text") == ["冷蔵庫を開けた。"]
    switch(page, "furigana", on=True)


def test_markup_and_rare_characters_come_through_unchanged(browser):
    lines = ["<b>太字</b>と<img src=x>を𠮟られた。", "ﾃﾞｰﾀ　と 葛\U000e0100藤"]
    page = read(browser, "\n\n".join(lines))
    page.wait("#text p:last-child ruby")
    assert page.texts("#text p") == lines


def test_pasting_anywhere_replaces_the_text(browser):
    page = read(browser, "牛乳を飲んだ。")
    page.run("() => { getSelection().selectAllChildren(document.querySelector('#hint')); }")
    with browser.holding("Control"):
        browser.press("c", "v")
    page.wait("#text", "Paste anywhere")


def test_a_long_text_is_annotated_only_where_it_is_read(browser):
    page = read(browser, "\n".join(f"{number}番目の冷蔵庫を開けた。" for number in range(3000)))
    page.wait("#text p:first-child ruby")
    page.run("root => root.querySelector('#text p:last-child').scrollIntoView()")
    page.wait("#text p:last-child ruby")
    assert page.run("root => root.querySelectorAll('#text p:has(ruby)').length") < 300
    page.run("() => sessionStorage.clear()")


def test_search_finds_words_from_japanese_or_english(browser):
    page = open_page(browser, "reader")
    page.enter("#query", "たべた")
    page.wait("#results h2", "食べる")
    page.enter("#query", "refrigerator")
    page.wait("#results h2", "冷蔵庫")
    page.enter("#query", "qqqqzz")
    page.wait("#results", "nothing for “qqqqzz”")
    page.enter("#query", "")
    wait_for(lambda: page.texts("#text"))


def test_without_a_host_the_text_is_still_shown_with_the_mend(browser):
    with browser.other_host(None):
        page = read(browser, "冷蔵庫を開けた。")
        assert "setup" in page.wait("#problem code")
        assert page.texts("#text") == ["冷蔵庫を開けた。"]
