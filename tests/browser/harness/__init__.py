"""Real Chromium and real Firefox behind one interface, for the tests and the benchmark."""

from browser.harness.base import Browser
from browser.harness.chromium import Chromium
from browser.harness.firefox import Firefox
from browser.harness.site import Site
from browser.harness.waiting import wait_for
from browser.harness.wire import Wire

BROWSERS = {"chromium": Chromium, "firefox": Firefox}

__all__ = ["BROWSERS", "Browser", "Site", "Wire", "wait_for"]
