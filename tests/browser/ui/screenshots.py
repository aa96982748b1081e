"""Remakes the pictures in docs/images, in real Chromium with the real host.

From the tests folder: python -m browser.ui.screenshots [--all FOLDER]
With --all it draws every screen, light and dark.
"""

import argparse
import base64
import tempfile
from pathlib import Path

from browser.harness import BROWSERS, Site
from browser.ui.controls import ask_host, open_page, tooltip_of
from bunmyaku.paths import home
from learner.anki_stand_in import AnkiStandIn

IMAGES = Path(__file__).parents[3] / "docs" / "images"
ARTICLE = (Path(__file__).parent / "town-news.html").read_text(encoding="utf-8")
IN_THE_DOCS = {
    "tooltip": "light",
    "unsure": "light",
    "kanji": "dark",
    "reader": "light",
    "words": "light",
    "popup": "light",
}


# The tooltip is set in the system's font. A bare Linux has DejaVu for that, which few desktops do.
FONTS = """<fontconfig><match>
<test name="family" qual="first"><string>sans-serif</string></test>
<edit name="family" mode="assign_replace" binding="strong"><string>Noto Sans CJK JP</string></edit>
</match></fontconfig>"""


class Screens:
    """Each public method brings up one screen, and gives the box to cut out."""

    def __init__(self, browser, address):
        self._browser, self._address, self._tooltip = browser, address, tooltip_of(browser)

    def tooltip(self):
        self._look_up("電話を|かけた")
        return {"x": 110, "y": 0, "width": 780, "height": max(540, self._tooltip.box(".card")["bottom"] + 30)}

    def unsure(self):
        """Which words the ranker doubts depends on the model, so this looks for one with two strong senses."""
        self._browser.open(self._address)
        doubted = {}
        for text in self._browser.page.locator("p").all_text_contents():
            for word in ask_host(self._browser, type="annotate", text=text)["words"]:
                reply = ask_host(self._browser, type="lookup", text=text, offset=word["start"])
                if reply.get("shown") == 2 and not word.get("function_word"):
                    marked = f"{text[: word['start']]}|{text[word['start'] :]}"
                    doubted[marked] = sum(one["probability"] for one in reply["senses"][:2] if one["examples"])
        return self._close_up(max(doubted, key=doubted.get))

    def inflection(self):
        return self._close_up("閉じ|込められた")

    def senses(self):
        return self._close_up("円を|出す", "o")

    def parts(self):
        return self._close_up("電話を|かけた", "b")

    def kanji(self):
        return self._close_up("|灯油", "k")

    def why(self):
        return self._close_up("円を|出す", "w")

    def keys(self):
        return self._close_up("|灯油", "?")

    def name(self):
        return self._close_up("|佐々木")

    def number(self):
        return self._close_up("三|万五千円")

    def reader(self):
        page = open_page(self._browser, "reader")
        if not page.read("#glosses", "checked"):
            page.click("#glosses")
        page.wait("#text p:last-child .glossed")
        return self._column(700)

    def search(self):
        page = open_page(self._browser, "reader")
        page.enter("#query", "かける")
        page.wait("#results .word")
        return self._column(700)

    def words(self):
        for word in ("|顔を出す", "閉じ|込められた", "|立ち寄る"):
            self._look_up(word)
            self._browser.press("s")
            self._tooltip.wait(".status", "Saved")
        page = open_page(self._browser, "words")
        page.wait("#list li")
        return self._column(page.box("#list")["bottom"] + 24)

    def options(self):
        page = open_page(self._browser, "options")
        page.wait("#anki-state", "connected")
        page.enter("#note-type", "Basic")
        page.wait("#fields")
        return self._column(page.box("main")["bottom"] + 24)

    def popup(self):
        self._browser.open(self._address)
        # The popup describes the tab in front, so it is drawn behind the article's.
        popup = self._browser.context.new_page()
        self._browser.page.bring_to_front()
        popup.goto(self._browser.extension_url("pages/popup/popup.html"))
        popup.wait_for_selector("#state.ready")
        return popup.locator("body").bounding_box()

    def _look_up(self, word):
        self._browser.open(self._address)
        self._browser.click(*self._browser.at(word))
        self._tooltip.wait(".meaning")

    def _close_up(self, word, key=None):
        self._look_up(word)
        if key:
            self._browser.press(key)
            self._tooltip.wait(".panel > *")
        card, line = self._tooltip.box(".card"), self._browser.box_of(word)
        top, bottom = min(card["top"], line["top"]) - 6, max(card["bottom"], line["bottom"]) + 20
        return {"x": card["x"] - 30, "y": top, "width": card["width"] + 60, "height": bottom - top}

    def _column(self, height):
        return {"x": 110, "y": 0, "width": 780, "height": height}


def start_chromium(folder):
    """With a data folder of its own, which takes the words saved for the pictures."""
    for part in ("dictionary.sqlite", "encoder"):
        (folder / part).symlink_to(home() / part)
    profile = folder / "profile"
    profile.mkdir()
    (profile / ".fonts.conf").write_text(FONTS, encoding="utf-8")
    return BROWSERS["chromium"](profile, folder)


def take(browser, screens, name, scheme, path):
    browser.configure(theme=scheme)
    browser.prefer(scheme)
    box = getattr(screens, name)()
    page = browser.context.pages[-1] if name == "popup" else browser.page
    options = {"clip": {**box, "scale": 2}, "captureBeyondViewport": name == "options"}
    session = browser.devtools if page is browser.page else browser.context.new_cdp_session(page)
    path.write_bytes(base64.b64decode(session.send("Page.captureScreenshot", options)["data"]))
    if page is not browser.page:
        page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    folder = parser.parse_args().all
    names = [name for name in vars(Screens) if not name.startswith("_")]
    if folder:
        wanted = [(name, scheme, folder / f"{name}-{scheme}.png") for scheme in ("light", "dark") for name in names]
    else:
        wanted = [(name, scheme, IMAGES / f"{name}.png") for name, scheme in IN_THE_DOCS.items()]
    with tempfile.TemporaryDirectory() as scratch, AnkiStandIn() as anki:
        site, browser = Site(), start_chromium(Path(scratch))
        try:
            ask_host(browser, type="anki-settings", settings={"port": anki.port})
            screens = Screens(browser, site.page(ARTICLE, title="雪の朝、町の郵便局が「見守り電話」", host="localhost"))
            for name, scheme, path in wanted:
                take(browser, screens, name, scheme, path)
        finally:
            browser.close()
            site.close()


if __name__ == "__main__":
    main()
