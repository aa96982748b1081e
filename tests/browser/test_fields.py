"""Text that can be edited is read without disturbing the editing."""

import pytest
from browser.checks import SENTINEL, assert_beside, assert_nothing_was_looked_up, wait_for_word, wake

STYLE = """<style>#field { position: absolute; left: 100px; top: 100px; width: 400px; padding: 0 10px;
border: 5px solid; font: 20px/30px "Noto Sans CJK JP" }</style>"""
SENTENCE = "昨日政府が発表した。"
# The middle of the fourth character of a field's first visible line.
FOURTH = (100 + 5 + 10 + 70, 100 + 5 + 15)


@pytest.mark.parametrize(
    "field",
    [f"<textarea id=field>{SENTENCE}</textarea>", f"<input id=field value={SENTENCE}>"],
    ids=["textarea", "input"],
)
def test_a_field_is_read_and_keeps_its_selection(browser, visit, wire, field):
    visit(f"{STYLE}{field}<script>field.focus(); field.setSelectionRange(5, 7)</script>")
    browser.shift_hover(*FOURTH)
    wait_for_word(browser, "政府", "government")
    assert wire.sentence() == "昨日政|府が発表した。"
    assert_beside(browser, *FOURTH)
    browser.press("s")
    assert browser.evaluate("() => document.activeElement.value") == "昨日政府がsした。"


def test_a_scrolled_and_wrapped_textarea_gives_the_right_character(browser, visit, wire):
    text = "題\n" + "猫が鳴く。" * 4 + SENTENCE + "\n" * 9
    visit(f"{STYLE}<textarea id=field style='overflow: hidden'>{text}</textarea><script>field.scrollTop = 60</script>")
    browser.shift_hover(*FOURTH)
    wait_for_word(browser, "政府", "government")
    assert wire.sentence() == "昨日政|府が発表した。"


def test_editable_text_is_read_and_keeps_its_caret(browser, visit):
    visit(f"<div id=editor contenteditable>{SENTENCE}</div><script>editor.focus()</script>")
    browser.evaluate("() => getSelection().collapse(document.getElementById('editor').firstChild, 5)")
    browser.shift_hover(*browser.at("府"))
    wait_for_word(browser, "政府", "government")
    browser.press("s")
    assert browser.evaluate("() => document.activeElement.innerHTML") == "昨日政府がs発表した。"


@pytest.mark.parametrize("kind", ["type=password", "autocomplete=current-password", "style=-webkit-text-security:disc"])
def test_a_password_is_never_read(browser, visit, wire, kind):
    visit(f"{STYLE}<input id=field {kind} value={SENTENCE}>{SENTINEL}")
    wake(browser, wire)
    browser.shift_hover(FOURTH[0] - 60, FOURTH[1])
    assert_nothing_was_looked_up(browser, wire)
