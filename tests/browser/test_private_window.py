"""Only Firefox lets automation admit an extension to private windows. The code under test is the same in both."""

import pytest
from browser.harness import wait_for


@pytest.mark.parametrize("running_browser", ["firefox"], indirect=True)
def test_a_private_window_s_title_and_address_never_reach_the_host(browser, visit, wire):
    marionette, usual = browser.marionette, browser.marionette.current_window_handle
    # The tap sees the save; the host is frozen and then killed, so that nothing is stored for later tests to meet.
    marionette.switch_to_window(marionette.open("window", focus=True, private=True)["handle"])
    try:
        visit("<p>政府が発表した。</p>")
        browser.click(*browser.at("政府"))
        browser.wait_for_tooltip("government")
        with wire.held():
            browser.press("s")
            (save,) = wait_for(lambda: [request for request in wire.requests() if request["type"] == "save"])
            browser.kill_hosts()
    finally:
        marionette.close_chrome_window()
        marionette.switch_to_window(usual)
    assert save["private"]
    assert not {"title", "url"} & set(save)
