"""Each test that takes `browser` runs in Chromium and in Firefox, against the real host. `-k chromium` picks one."""

import pytest
from browser.harness import BROWSERS, Site, Wire


@pytest.fixture(scope="session")
def site():
    served = Site()
    yield served
    served.close()


@pytest.fixture(scope="session", params=BROWSERS)
def running_browser(request, make_home, tmp_path_factory):
    kind = BROWSERS[request.param]
    if not kind.executable():
        pytest.skip(f"needs {' or '.join(kind.commands)} on PATH")
    running = kind(tmp_path_factory.mktemp(kind.name), make_home())
    yield running
    running.close()


@pytest.fixture
def browser(running_browser):
    """On a blank page, with default settings. What earlier tests saved is still in `browser.home`."""
    running_browser.reset()
    return running_browser


@pytest.fixture
def visit(browser, site):
    """Opens a page with the given body."""
    return lambda body, **options: browser.open(site.page(body, **options))


@pytest.fixture(scope="module")
def tapped_wire(running_browser):
    tap = Wire(running_browser)
    with tap.tapped():
        yield tap


@pytest.fixture
def wire(tapped_wire, browser):
    """What reaches the host during this test."""
    # The host answers in order, so all that the last test asked for has passed once this is answered.
    browser.request(type="hello")
    tapped_wire.clear()
    return tapped_wire
