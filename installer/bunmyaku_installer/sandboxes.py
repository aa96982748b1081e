"""What to tell the user of a Snap or Flatpak browser, which cannot start a native host by itself."""

from bunmyaku_installer.browsers import BROWSERS, HOST_NAME, Browser, Family, System

_PORTAL = "widget.use-xdg-desktop-portal.native-messaging"


def sandbox_notes(system: System) -> list[str]:
    return [
        f"{browser.name} is installed as a {kind}. {_step(browser, kind)}"
        for browser in BROWSERS
        for kind in browser.sandboxes(system)
    ]


def _step(browser: Browser, kind: str) -> str:
    if browser.family is Family.CHROMIUM:
        return "That copy has no supported way to reach the host: install the browser from a .deb or .rpm package."
    if kind == "Flatpak":
        return (
            f"It reaches the host through the desktop: set {_PORTAL} to 1 in about:config and allow the request that "
            "appears at the first lookup. Outside Ubuntu it needs Firefox 157 and xdg-native-messaging-proxy instead."
        )
    return (
        "Allow the request that appears at the first lookup. If you once refused it, run: "
        f"flatpak permission-set webextensions {HOST_NAME} snap.firefox yes"
    )
