"""JavaScript counts UTF-16 units and the host code points. However text is cut into nodes, the two agree."""

from browser.checks import wait_for_word
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

WRAPPERS = [
    "{}",
    "<b>{}</b>",
    "\n  {}",
    "{}<!-- 注 -->",
    "<ruby>{}<rt>よ</rt></ruby>",
    "<span hidden>𠮷</span>{}",
    '<span style="display: inline-block">{}</span>',
]
FILLER = st.text("猫あア𠮷😀、", max_size=8)


@settings(
    derandomize=True,
    max_examples=10,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(before=FILLER, after=FILLER, data=st.data())
def test_the_host_gets_the_text_as_read_and_its_span_is_highlighted(browser, visit, wire, before, after, data):
    text = f"{before}、政府、{after}"
    visit("".join(data.draw(st.sampled_from(WRAPPERS)).format(char) for char in text))
    browser.request(type="hello")
    wire.clear()
    browser.shift_hover(*browser.at("府"))
    wait_for_word(browser, "政府", "government")
    assert (wire.lookups()[0]["text"], wire.lookups()[0]["offset"]) == (text, len(before) + 2)
