import cv2
import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication

from reader.library.store import Library
from tests.rig.documents import NOTICE, printed, scanned_pdf, typeset_pdf
from tests.rig.pictures import noisy, sign, write_video
from tests.rig.translation_server import translation_server


@pytest.fixture
def user(launch, tmp_path):
    user = launch()
    user.app.reading.read_files([typeset_pdf(tmp_path / "bill.pdf"), typeset_pdf(tmp_path / "notice.pdf", NOTICE)])
    user.wait(lambda: "Pages added: 2." in user.heard)
    user.press("Esc", "Ctrl+Home")
    return user


def answer(user, *keys):
    """What is said once a question's dialog has gone."""
    user.press(*keys)
    user.idle(0.3)
    return user.heard[-1]


def test_reading_on_skips_running_heads_and_labels_and_reaches_pages_added_later(user):
    assert user.press("Return").startswith("Your Annual Bill We have read")
    assert not any("City Water" in text for text in user.heard)
    assert "Works in your road" in user.heard[-1]


def test_keys_jump_by_structure_and_to_things(user):
    assert [user.press(key) for key in ["1", "5", "7", "6", "4", "4", "4", "Ctrl+2", "3"]] == [
        "Your Annual Bill",
        "Please pay by 14 March 2027 so that your account stays in good order.",
        *["Write to 12 River Street or call 020 7946 0123 if any of the figures seem wrong to you, and we will check."]
        * 2,
        "Fresh water; 112; $84.20",
        "Standing charge; blank; $31.00",
        "No further amount.",
        "Table of 3 rows and 3 columns. Service; Units; Charge",
        "Page 2.",
    ]
    assert answer(user, "Ctrl+F", *"METER", "Return").startswith("We have read your meter")


@pytest.mark.parametrize("mode", ["app", "screen_reader"])
def test_the_translate_mode_covers_a_document_and_leaves_its_text(user, mode):
    def hear(*keys, words):
        count = len(user.heard)
        user.press(*keys)
        user.wait(lambda: words in " ".join(user.heard[count:]))
        return " ".join(user.heard[count:])

    with translation_server() as server:
        user.app.store.override(translation_server=server.address, translate_to="de", speech_mode=mode)
        user.press("Shift+T")
        assert "Annual" not in hear("Return", words="THE SUPPLY WILL BE OFF FOR AN HOUR.")
        user.press("Esc", "Ctrl+Home")
        assert hear("5", words="ORDER.").startswith("PLEASE PAY BY 14 MARCH 2027")
        assert hear("Shift+R", words="order.").startswith("Please pay by 14 March 2027")
        assert hear("3", words="2") == "Page 2."
    assert "Your Annual Bill" in user.window.pane.toPlainText()
    assert user.press("Shift+T", "Ctrl+Home", "1") == "Your Annual Bill"


def test_a_short_heading_is_taken_to_be_in_its_pages_language_and_t_never_says_the_last_picture(user):
    with translation_server() as server:
        user.app.store.override(translation_server=server.address, translate_to="fr", text_language="fr")
        user.press("Shift+T", "1")
        user.wait(lambda: user.heard[-1] == "YOUR ANNUAL BILL")
    assert server.requests[-1]["source"] == "en"
    user.app.store.override(translate_to="en")
    user.press("5")
    user.wait(lambda: user.heard[-1].startswith("Please pay"))
    count = len(user.heard)
    user.press("T")
    user.wait(lambda: any(text.startswith("Please pay") for text in user.heard[count:]))


def test_a_row_with_two_amounts_is_one_stop(launch):
    user = launch()
    user.open(sign("Tea 1.20 2.40", "Milk 0.95 1.90"))
    assert [user.press(key) for key in ("4", "4", "Ctrl+4")] == ["Tea 1.20 2.40", "Milk 0.95 1.90", "Tea 1.20 2.40"]


def test_a_document_that_cannot_be_translated_is_read_as_it_is_with_the_reason_once(user):
    user.app.store.override(translate_to="mi")
    user.press("Shift+T", "Return")
    user.wait(lambda: user.heard[-1] == "The supply will be off for an hour.")
    assert sum("freedict" in text for text in user.heard) == 1


def test_a_table_is_walked_by_cell_with_its_headers(user):
    user.press("2")
    assert [user.press(key) for key in "0.0..9"] == [
        "Fresh water",
        "Units: 112",
        "Standing charge: blank",
        "Charge: $31.00",
        "Edge.",
        "Fresh water: $84.20",
    ]


def test_a_document_reopens_at_its_place_with_its_bookmark_and_correction(user, launch):
    user.press("1", "Ctrl+B", "1")
    assert answer(user, "F4", *"PAYING", "Return") == "Corrected."
    user.app.close()
    again = launch()
    assert "Your Annual Bill, pages: 2" in again.press("Ctrl+L")
    assert answer(again, "Return").endswith("paying")
    assert again.press("Ctrl+8") == "Your Annual Bill"


def test_pages_are_moved_and_deleted_and_that_is_undone(user):
    def first_words():
        return [page.content.text[:5] for page in Library().pages(1)]

    assert (user.press("Ctrl+."), first_words()) == ("Now page 2.", ["Works", "City "])
    assert (user.press("Del"), first_words()) == ("Page deleted.", ["Works"])
    user.press("Ctrl+Z", "Ctrl+Z")
    assert first_words() == ["City ", "Works"]


def test_the_library_searches_renames_deletes_and_undoes(user):
    assert answer(user, "Ctrl+L", "F2", *"WATER", "Return") == "Renamed to water."
    assert "Document deleted." in user.press("Del")
    assert Library().documents() == []
    user.press("Ctrl+Z")
    assert answer(user, "Tab", *"SUPPLY", "Return", "Return") == "The supply will be off for an hour."


def test_live_reading_is_saved_only_when_asked(launch):
    user = launch()
    user.open(sign("Private note"))
    assert not Library().path.exists()
    assert "Saved as Private note." in user.press("Ctrl+S")
    assert [document.page_count for document in Library().documents()] == [1]


def test_a_long_file_is_cancelled_and_keeps_what_is_done(launch, tmp_path):
    user, data = launch(), QMimeData()
    book = scanned_pdf(tmp_path / "book.pdf", [sign(f"Sheet {n}", size=(400, 300)) for n in range(200)])
    data.setUrls([QUrl.fromLocalFile(book)])
    QApplication.clipboard().setMimeData(data)
    user.press("Ctrl+V")
    QApplication.clipboard().clear()
    user.wait(lambda: len(user.window.document.pages) > 2)
    assert "of 200 pages done" in user.press("W")
    user.press("Shift+Esc")
    user.wait(lambda: any(text.startswith("Pages added") for text in user.heard))
    assert 2 < Library().documents()[0].page_count == len(user.window.document.pages) < 200


def test_a_document_is_exported_through_the_file_dialog(user, tmp_path):
    user.press("Ctrl+E")
    QApplication.focusWidget().setText(str(tmp_path / "letter"))
    user.press("Return")
    user.wait(lambda: "Exported letter.docx." in user.heard)
    assert (tmp_path / "letter.docx").stat().st_size


def test_pages_under_the_camera_are_captured_while_the_first_is_heard(launch, tmp_path):
    random = np.random.default_rng(0)
    pages = [
        cv2.copyMakeBorder(page, 50, 50, 200, 200, cv2.BORDER_CONSTANT, value=(70,) * 3)
        for page in (printed(), printed(NOTICE))
    ]
    user = launch(
        str(write_video(tmp_path / "desk.mp4", (noisy(page, random) for page in pages for _ in range(20)), rate=6)),
        automatic=False,
    )
    user.press("Y", "A")
    user.wait(lambda: "Page 2." in user.heard)
    first_paragraph = next(n for n, text in enumerate(user.heard) if text.startswith("We have read"))
    assert first_paragraph < next(n for n, text in enumerate(user.heard) if text.startswith("Page 1"))
    assert sum(text.startswith("We have read") for text in user.heard) == 1
    assert user.app.speech.unfinished
    assert Library().documents()[0].page_count == 2


def test_with_a_screen_reader_reading_on_says_that_there_is_more_and_goes_on_from_there(user, monkeypatch):
    monkeypatch.setattr("ui.desktop.review.STRETCH", 100)
    user.app.store.change(speech_mode="screen_reader")
    assert user.press("Return").endswith("good order. Press Enter to read on.")
    assert user.press("Return").startswith("Write to 12 River Street")


def test_escape_stops_a_first_page_for_good_and_two_quick_captures_say_it_once(launch):
    user = launch()
    user.press("Ctrl+N")
    for picture in printed(), printed(NOTICE):
        user.app.documents.adding.capture(picture)
    user.wait(lambda: "Your Annual Bill" in user.heard)
    user.press("Esc")
    user.wait(lambda: "Page 2." in user.heard)
    assert user.heard.count("Your Annual Bill") == 1
    assert not user.app.speech.unfinished


def test_a_bad_file_leaves_the_open_document_open(user, tmp_path):
    user.app.reading.read_files([tmp_path / "missing.pdf"])
    user.wait(lambda: "no such file" in user.heard[-1])
    assert len(user.window.document.pages) == 2
    assert "Adding to Your Annual Bill" in user.press("Y")
