"""A reply that comes late is never shown for the wrong word."""

import pytest
from browser.checks import SENTINEL, wait_for_word, wake
from browser.harness import wait_for

WATCH = """root => {
  root.host.ownerDocument.title = "";
  new root.host.ownerDocument.defaultView.MutationObserver(() => {
    root.host.ownerDocument.title += root.querySelector("[popover]").textContent;
  }).observe(root, { subtree: true, childList: true });
}"""


@pytest.fixture
def all_shown(browser, visit, wire):
    """Opens the page, and gives a function for all that the tooltip has held since."""
    visit(f"<p>政府が計画を発表した。</p>{SENTINEL}")
    wake(browser, wire)
    browser.in_tooltip(WATCH)

    def shown():
        browser.shift_hover(*browser.at("辞書"))
        wait_for_word(browser, "辞書", "dictionary")
        return browser.beside_tooltip("() => document.title")

    return shown


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda it: it.evaluate("() => { document.querySelector('p').firstChild.data = '学生が計画を発表した。' }"),
        lambda it: it.evaluate("() => { document.querySelector('p').textContent = '学生が来た。' }"),
        lambda it: it.shift_hover(900, 20),
        lambda it: it.press("Escape"),
    ],
    ids=["text changed", "node replaced", "pointer left", "Escape"],
)
def test_a_reply_that_is_no_longer_wanted_is_dropped(browser, wire, all_shown, interrupt):
    with wire.held():
        browser.shift_hover(*browser.at("政府"))
        wait_for(wire.lookups)
        interrupt(browser)
    browser.request(type="hello")
    shown = all_shown()
    assert "dictionary" in shown
    assert "government; administration" not in shown


def test_of_many_quick_moves_only_the_last_is_answered(browser, wire, all_shown):
    with wire.held(), browser.holding("Shift"):
        for char in "政府が計画を発":
            browser.move(*browser.at(char))
            wait_for(wire.lookups)
    wait_for_word(browser, "発表した")
    assert [request["offset"] for request in wire.lookups()[:2]] == [0, 6]
    assert "government; administration" not in all_shown()


def test_a_lookup_that_the_host_dies_under_is_asked_again(browser, wire, all_shown):
    with wire.held():
        browser.shift_hover(*browser.at("政府"))
        wait_for(wire.lookups)
        browser.kill_hosts()
    wait_for_word(browser, "政府", "government")


def test_words_ahead_are_looked_up_before_the_pointer_gets_there(browser, wire, all_shown):
    browser.shift_hover(*browser.at("政府"))
    wait_for(lambda: len(wire.lookups()) > 5, "nothing was looked up ahead")
    with wire.held():
        browser.shift_hover(*browser.at("計画"))
        wait_for_word(browser, "計画", "plan")


def test_text_that_changes_under_an_open_tooltip_is_read_afresh(browser, wire, all_shown):
    browser.shift_hover(*browser.at("政府"))
    wait_for(lambda: len(wire.lookups()) > 5, "nothing was looked up ahead")
    browser.evaluate("() => { document.querySelector('p').firstChild.data = '政府が学生を発表した。' }")
    browser.shift_hover(*browser.at("学生"))
    wait_for_word(browser, "学生", "student")
