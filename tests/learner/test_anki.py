"""Cards, through a stand-in for AnkiConnect and through Anki's own library."""

import base64
import time
from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from lxml import html
from messaging.client import at, key_of, save

CAT = {**at("白い|猫がいる。"), "entry": 1467640, "sense": 1}
HOSTILE = r"<img src=x onerror=alert(1)>{{c1::a}}{{Front}}[sound:a.mp3][latex]x[/latex][$]x[/$]\(x\)&amp;"


@pytest.fixture
def collection(tmp_path):
    collection = Collection(str(tmp_path / "collection.anki2"))
    yield collection
    collection.close()


def import_package(host, collection, **options):
    reply = host.ask("export", format="apkg", **options)
    file = Path(collection.path).with_name(reply["filename"])
    file.write_bytes(base64.b64decode(reply["data"]))
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(file)))
    return [collection.get_note(number) for number in collection.find_notes("", order="n.id")]


def text_of(markup):
    return html.fragment_fromstring(markup, create_parent=True).text_content()


def test_a_package_gives_anki_a_card_with_only_the_sense_that_was_met(host, collection):
    host.ask("anki-settings", settings={"deck": "日本語::Mined"})
    host.ask("save", **CAT, title="猫の話", url="https://example.org/?a=1&b=2")
    (note,) = import_package(host, collection)
    assert (note["Word"], note["Reading"], note["Sentence"]) == ("猫", "ねこ", "白い<b>猫</b>がいる。")
    assert note["Meaning"].startswith("cat") and "shamisen" not in note["Meaning"]
    assert note["Pitch"].startswith("<span") and text_of(note["Pitch"]) == "ねこ (1)"
    assert "猫" in note["Example"] and "cat" in note["Example in English"].lower()
    assert note["Source"] == '<a href="https://example.org/?a=1&amp;b=2">猫の話</a>'
    (card,) = note.cards()
    assert collection.decks.name(card.did) == "日本語::Mined"
    assert note["Meaning"] in card.answer() and note["Meaning"] not in card.question()


def test_exporting_again_updates_cards_and_adds_no_duplicate(host, collection, monkeypatch):
    host.ask("save", **CAT)
    (before,) = import_package(host, collection)
    save(host, "黒い|猫だ。")
    save(host, "黒い|猫だ。", rank=1)
    later = time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    updated, other_sense = import_package(host, collection)
    assert (updated.id, updated["Sentence"]) == (before.id, "黒い<b>猫</b>だ。")
    assert other_sense["Meaning"] == "shamisen"


def test_markup_and_template_syntax_from_the_page_stay_text_on_a_card(host, collection):
    host.ask("save", **CAT | at(f"|猫{HOSTILE}\x1f"), title=HOSTILE, url='https://example.org/"><b>[sound:a]')
    (note,) = import_package(host, collection)
    assert (text_of(note["Sentence"]), text_of(note["Source"])) == (f"猫{HOSTILE}", HOSTILE)
    (card,) = note.cards()
    assert card.question_av_tags() == card.answer_av_tags() == []
    drawn = html.fragment_fromstring(card.answer(), create_parent=True)
    assert drawn.text_content().count(HOSTILE) == 2
    assert not drawn.xpath("//img") and not any("\\(" in text for text in drawn.itertext())
    assert note.cloze_numbers_in_fields() == []


def test_one_message_saves_the_word_and_adds_its_card_once(host, anki):
    assert host.ask("anki-has", **key_of(CAT))["has"] is False
    assert [host.ask("anki-add", **CAT)["added"] for _ in range(2)] == [True, False]
    (note,) = anki.notes
    assert (note["deckName"], note["modelName"]) == ("Bunmyaku", "Bunmyaku")
    assert list(note["fields"]) == anki.note_types["Bunmyaku"]
    assert note["fields"]["Sentence"] == "白い<b>猫</b>がいる。"
    assert host.ask("anki-has", **key_of(CAT))["has"] is True


def test_a_second_sense_of_a_word_gets_a_card_of_its_own(host, anki):
    assert [host.ask("anki-add", **CAT | {"sense": sense})["added"] for sense in (1, 2)] == [True, True]


def test_the_user_chooses_the_deck_the_note_type_and_what_each_field_gets(host, anki):
    assert host.ask("anki-choices")["note_types"] == [{"name": "Basic", "fields": ["Front", "Back"]}]
    own = {"deck": "Mine", "note_type": "Basic", "fields": {"Front": "sentence", "Back": "reading"}}
    host.ask("anki-settings", settings=own)
    host.ask("anki-add", **CAT)
    (note,) = anki.notes
    assert (note["deckName"], note["fields"]) == ("Mine", {"Front": "白い<b>猫</b>がいる。", "Back": "ねこ"})


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"note_type": "Gone", "fields": {"Front": "word"}}, "model was not found"),
        ({"note_type": "Basic", "fields": {"Expression": "word"}}, 'no field "Expression"'),
        ({"note_type": "Basic"}, "Choose"),
    ],
)
def test_settings_that_do_not_fit_anki_name_the_cause(host, anki, settings, cause):
    host.ask("anki-settings", settings=settings)
    assert cause in host.try_to("anki-add", **CAT)["error"]["message"]
    assert anki.notes == []


@pytest.mark.parametrize(
    "settings", [{"port": 0}, {"deck": " "}, {"fields": {"Front": "audio"}}, {"fields": {"a": [1]}}]
)
def test_impossible_settings_are_refused(host, settings):
    assert host.error_of("anki-settings", settings=settings) == "bad-request"


def test_with_anki_closed_the_word_is_still_saved(host, anki):
    anki.close()
    assert host.error_of("anki-add", **CAT) == "anki-closed"
    assert host.ask("words")["total"] == 1


def test_ankis_own_error_is_passed_on(host, anki):
    anki.error = "collection is not available"
    error = host.try_to("anki-add", **CAT)["error"]
    assert (error["code"], error["message"]) == ("anki-error", "Anki refused: collection is not available.")


@pytest.mark.parametrize("answer", [b"<html>", b"[]", b'{"result": null, "error": null}'])
def test_an_answer_that_is_not_ankiconnects_is_an_error(host, anki, answer):
    anki.raw_answer = answer
    assert host.error_of("anki-add", **CAT) == "anki-error"


def test_a_package_leaves_out_cards_that_anki_would_then_have_twice(host, anki, collection):
    host.ask("anki-add", **CAT)
    save(host, "|犬がいる。")
    assert host.ask("export", format="apkg")["left_out"] == 1
    assert [note["Word"] for note in import_package(host, collection)] == ["犬"]
    assert len(import_package(host, collection, all=True)) == 2
    assert len(collection.find_notes(f"tag:{anki.notes[0]['tags'][0]}")) == 1


def test_a_backup_tells_a_word_saved_here_too_that_anki_has_its_card(host, anki):
    word = host.ask("anki-add", **CAT)["word"]
    backup = base64.b64decode(host.ask("export", format="json")["data"]).decode()
    host.ask("delete", word=word)
    host.ask("save", **CAT)
    host.ask("import", data=backup, position=0, last=True)
    assert host.ask("export", format="apkg")["left_out"] == 1
