import subprocess
import sys
from contextlib import contextmanager
from xml.etree import ElementTree

import cv2
import docx
import numpy as np
import pytest
import soundfile

from reader import ReaderError, database
from reader.documents.blocks import Block, Kind
from reader.documents.content import Content
from reader.library import store
from reader.library.export import export
from reader.library.export.manuscript import Manuscript
from reader.library.intake import add_capture, add_reading, finish_page
from reader.library.store import Library
from tests.rig.documents import LETTER, NOTICE, printed
from tests.rig.pictures import shifted, tilted


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "data" / "library.sqlite")


def with_text(library, text, picture=b"picture"):
    document = library.create()
    library.set_content(library.add_picture(document, picture), Content((Block(Kind.PARAGRAPH, (text,)),)))
    return document


def test_search_finds_words_their_beginnings_and_chinese(library):
    english, chinese = with_text(library, "The café's overdue invoice"), with_text(library, "请在月底前缴纳水费")
    queries = {"CAFE invo": [english], "水费": [chinese], "水": [chinese], "费水": [], 'overdue" OR -x*': [], "?": []}
    assert {query: list(library.search(query)) for query in queries} == queries


def test_only_its_owner_can_read_it(library):
    library.create()
    assert library.path.stat().st_mode & 0o077 == library.path.parent.stat().st_mode & 0o077 == 0


def test_emptying_the_bin_leaves_no_trace_of_text_index_or_picture(library):
    secret, kept = with_text(library, "diagnosis zygomycosis", b"privatepixels" * 900), with_text(library, "shopping")
    library.set_binned("documents", secret, True)
    assert library.search("zygomycosis") == {}
    assert b"zygomycosis" in library.path.read_bytes()
    library.empty_bin()
    everything = b"".join(path.read_bytes() for path in library.path.parent.iterdir())
    assert b"ygomycosis" not in everything
    assert b"privatepixels" not in everything
    assert list(library.search("shopping")) == [kept]


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_two_hundred_kills_during_saves_lose_no_announced_page(library):
    program = f"""
import os, pathlib, random, time
from reader.documents.content import Content
from reader.library.store import Library
library, delays = Library(pathlib.Path({str(library.path)!r})), random.Random(0)
for _ in range(200):
    if not (child := os.fork()):
        while True:
            page = library.add_picture({library.create()}, os.urandom(50_000))
            library.set_content(page, Content())
            os.write(1, b"%d " % page)
    time.sleep(delays.uniform(0.003, 0.03))
    os.kill(child, 9)
    assert os.waitpid(child, 0)[1] == 9
"""
    announced = set(map(int, subprocess.check_output([sys.executable, "-c", program]).split()))
    assert len(announced) > 20
    assert announced <= {page.id for page in library.pages(1) if page.content}
    assert {len(library.picture(page.id)) for page in library.pages(1)} == {50_000}


def test_a_full_disk_is_reported_and_harms_nothing(library, monkeypatch):
    document = with_text(library, "first page")

    @contextmanager
    def with_no_room(*arguments):
        with database.transaction(*arguments) as connection:
            connection.execute("PRAGMA max_page_count = 1")  # SQLite's own way to fail as a full disk does.
            yield connection

    monkeypatch.setattr(store, "transaction", with_no_room)
    with pytest.raises(ReaderError, match="disk is full"):
        library.add_picture(document, bytes(500_000))
    assert [page.content.text for page in library.pages(document)] == ["first page"]


def test_a_page_that_was_saved_but_not_read_is_read_later(library, auto):
    page = library.add_picture(document := library.create(), cv2.imencode(".jpg", printed())[1].tobytes())
    finish_page(library, auto, page)
    assert library.document(document).name == "Your Annual Bill"


def test_blank_and_repeated_pages_are_skipped_but_another_months_bill_is_not(library, auto):
    next_month = [(text.replace("84.20", "91.75"), *place) for text, *place in LETTER]
    pictures = printed(), printed([]), printed(NOTICE), tilted(printed(), 2), printed(next_month)
    document = library.create()
    assert [add_capture(library, document, auto, picture).note for picture in pictures] == [
        "",
        "blank",
        "",
        "repeated",
        "",
    ]
    assert library.document(document).page_count == 3


def test_a_cut_or_blurred_page_is_kept_and_said_to_be(library, auto):
    document = library.create()
    pictures = shifted(printed(), -90), cv2.GaussianBlur(printed(), (0, 0), 4.8)
    cut, blurred = (add_capture(library, document, auto, picture).page.content.faults for picture in pictures)
    assert ("cut_off" in cut, "blurred" in blurred) == (True, True)


@pytest.fixture
def exported(library, auto, tmp_path):
    document = library.create()
    add_reading(library, document, printed(), auto.read(printed()))
    odd = Content((Block(Kind.PARAGRAPH, ("<b>=SUM(A1)</b> & \\n Привет 水费",)),))
    library.set_content(library.add_picture(document, library.picture(1)), odd)

    def exported(suffix):
        export(Manuscript(library, document), tmp_path / f"out{suffix}")
        return tmp_path / f"out{suffix}"

    return exported


def test_text_has_page_numbers_and_tabs(exported):
    text = exported(".txt").read_text("utf-8")
    assert text.startswith("[Page 1, printed 7.]\n")
    assert "Standing charge\t\t$31.00\n" in text


def test_html_has_headings_tables_and_pages_and_markup_stays_text(exported):
    html = ElementTree.fromstring(exported(".html").read_text("utf-8").replace('utf-8">', 'utf-8"/>'))
    assert [node.text for node in html.iter("h1")] == ["Your Annual Bill", "How To Pay"]
    assert [node.text for node in html.iter("th")] == ["Service", "Units", "Charge"]
    assert [node.text for node in html.iterfind(".//*[@role='doc-pagebreak']")] == ["Page 1, printed 7.", "Page 2."]
    assert list(html.iter("p"))[-1].text.startswith("<b>=SUM")


def test_word_has_heading_styles_a_real_table_and_page_breaks(exported):
    document = docx.Document(exported(".docx"))
    assert [p.text for p in document.paragraphs if p.style.name == "Heading 1"] == ["Your Annual Bill", "How To Pay"]
    assert [cell.text for cell in document.tables[0].rows[1].cells] == ["Fresh water", "112", "$84.20"]
    assert [p.text for p in document.paragraphs if p.paragraph_format.page_break_before] == ["Page 2."]


def test_another_program_can_search_the_pdf_in_any_script_and_sees_the_picture(exported, tmp_path):
    path = exported(".pdf")
    text = " ".join(subprocess.check_output(["pdftotext", path, "-"], text=True).split())
    assert "this statement for the year. Please pay by 14 March 2027" in text
    assert "Привет 水费" in text
    subprocess.run(["pdftoppm", "-png", "-singlefile", "-scale-to", "1100", path, tmp_path / "drawn"], check=True)
    assert np.abs(cv2.imread(str(tmp_path / "drawn.png"))[:1100, :850].astype(int) - printed()).mean() < 4


def test_audio_is_the_whole_document(exported):
    samples, rate = soundfile.read(exported(".mp3"))
    assert 25 < len(samples) / rate < 90
    assert samples.std() > 0.02


def test_braille_fits_the_page_and_translates_back(exported):
    braille = exported(".brf").read_bytes().decode("ascii")
    assert max(len(line) for line in braille.splitlines()) <= 40
    back = subprocess.check_output(
        ["lou_translate", "-b", "en-us-brf.dis,en-ueb-g2.ctb"], input=braille.replace("\\", "\\\\"), text=True
    )
    assert "Please pay by 14 March 2027" in " ".join(back.split())


def test_a_failed_export_leaves_the_old_file_and_nothing_else(library, tmp_path):
    def cancelled(pages):
        raise ReaderError("cancelled")

    (path := tmp_path / "old.txt").write_text("old")
    with pytest.raises(ReaderError, match="cancelled"):
        export(Manuscript(library, with_text(library, "new"), progress=cancelled), path)
    assert (path.read_text(), sorted(each.name for each in tmp_path.iterdir())) == ("old", ["data", "old.txt"])


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        ("Mary Jones takes 1 tablet at night and Unsure: 2 at noon. Result: positlve", True),
        ("Mary Jones takes 2 tablet at night and 1 at noon. Result: positive", False),
        ("John Jones takes 1 tablet at night and 2 at noon. Result: positive", False),
        ("Mary Jones takes 1 tablet at night and 2 at noon. Result: negative", False),
        ("Mary Jones takes 1 tablet at night and 2 at noon. Result: not positive", False),
    ],
)
def test_only_a_misreading_leaves_a_page_the_same(other, is_same):
    texts = "Mary Jones takes 1 tablet at night and 2 at noon. Result: positive", other
    first, second = (Content((Block(Kind.PARAGRAPH, (text,)),)) for text in texts)
    assert first.says_the_same(second) == is_same


def test_a_destroyed_page_leaves_no_words_in_its_documents_name(library):
    document = with_text(library, "Secret diagnosis")
    library.set_content(library.add_picture(document, b"picture"), Content((Block(Kind.PARAGRAPH, ("Parking",)),)))
    library.set_binned("pages", 1, True)
    library.empty_bin()
    assert library.document(document).name == "Parking"
    assert b"Secret" not in library.path.read_bytes()
