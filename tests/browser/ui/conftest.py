import pytest
from browser.ui.controls import ask_host, tooltip_of
from learner.anki_stand_in import AnkiStandIn


@pytest.fixture(autouse=True)
def anki(browser):
    """Every test has a stand-in, so none reaches an Anki that is really running."""
    with AnkiStandIn() as stand_in:
        settings = {"port": stand_in.port, "deck": "Bunmyaku", "note_type": "Bunmyaku", "fields": {}}
        assert "error" not in ask_host(browser, type="anki-settings", settings=settings)
        yield stand_in


@pytest.fixture
def tooltip(browser):
    return tooltip_of(browser)


@pytest.fixture
def look_up(browser, visit, tooltip):
    """Opens a page with one sentence, clicks the character after "|", and gives the host's own reply for it."""

    def click(marked, *, style="", more="", **options):
        text = marked.replace("|", "")
        visit(f'<p style="{style}">{text}</p>{more}', **options)
        browser.click(*browser.at(marked))
        tooltip.wait(".meaning")
        return ask_host(browser, type="lookup", text=text, offset=marked.index("|"))

    return click


@pytest.fixture
def unsure_word(browser):
    """A word with too little context to decide. Which one that is depends on the model."""
    for text in ("かける", "あげる", "とる", "つく", "ひく", "きる", "たつ", "さす"):
        if ask_host(browser, type="lookup", text=text, offset=0).get("shown", 1) > 1:
            return f"|{text}"
    return pytest.fail("the ranker is sure of every bare word")


@pytest.fixture
def learner(browser):
    """No saved words or corrections, before the test or after it. Gives a function that lists either."""

    def listed(kind="words"):
        return ask_host(browser, type=kind)[kind]

    def forget():
        while words := listed():
            for word in words:
                ask_host(browser, type="delete", word=word["id"])
        for correction in listed("corrections"):
            ask_host(browser, type="uncorrect", correction=correction["id"])

    forget()
    yield listed
    forget()
