import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import pikepdf
import PIL.Image
import pypdfium2
import pytest

from reader.documents.blocks import Kind, blocks_of
from reader.documents.entities import PATTERNS
from reader.documents.files import pages_in
from reader.documents.pdf import pdf_page
from reader.page import Line, Page
from tests.benchmarks.make_pages import curled, page_photo
from tests.benchmarks.score import page_figures
from tests.rig.documents import LETTER, NOTICE, printed, scanned_pdf, typeset_pdf
from tests.rig.pictures import lettered, sign, tilted

STRUCTURE = [
    (Kind.RUNNING_HEAD, ("City Water Company",)),
    (Kind.PAGE_NUMBER, ("7",)),
    (Kind.HEADING, ("Your Annual Bill",)),
    (
        Kind.PARAGRAPH,
        (
            "We have read your meter and prepared this statement for the year. "
            "Please pay by 14 March 2027 so that your account stays in good order.",
        ),
    ),
    (Kind.PARAGRAPH, (f"{LETTER[6][0]} {LETTER[7][0]}",)),
    (Kind.FIRST_ROW, ("Service", "Units", "Charge")),
    (Kind.ROW, ("Fresh water", "112", "$84.20")),
    (Kind.ROW, ("Standing charge", "", "$31.00")),
    (Kind.HEADING, ("How To Pay",)),
    (Kind.ITEM, (LETTER[-2][0],)),
    (Kind.ITEM, (LETTER[-1][0],)),
]


def structure(page):
    return [(block.kind, block.cells) for block in blocks_of(page)]


def read(reader, *paths):
    errors = []
    return [source.read(reader)[1] for source in pages_in(paths, errors.append)], [str(error) for error in errors]


def test_a_letter_is_taken_apart_into_its_blocks(auto):
    assert structure(auto.read(printed())) == STRUCTURE


@pytest.mark.parametrize("degrees", [20, 45, 125, 200, 290])
def test_a_page_is_read_in_order_at_any_angle(auto, degrees):
    picture = tilted(cv2.copyMakeBorder(printed()[100:760], 250, 250, 150, 150, cv2.BORDER_REPLICATE), degrees)
    expected = auto.read(printed()[100:760]).text
    assert page_figures([({"text": expected}, {"text": auto.read(picture).text})])["character_error"] < 0.02


def test_a_curled_page_of_three_columns_with_a_table_is_read_in_order(auto):
    photo, truth = page_photo(np.random.default_rng(5), columns=3, has_table=True, is_curled=True)
    figures = page_figures([(truth, {"text": auto.read(photo).text})])
    assert figures["character_error"] < 0.02
    assert figures["table_rows_whole"] == 1


def test_a_spread_is_read_left_page_first(auto):
    sides = [
        [(f"The {side} page has line number {n} of its story here", 150, 300 + 60 * n, 48) for n in range(12)]
        for side in ("left", "right")
    ]
    left, right = (
        curled(lettered(side, (1654, 2339), anchor="lt")[..., 0], np.random.default_rng(s))
        for side, s in zip(sides, (0, 2), strict=True)
    )
    spread = cv2.resize(np.hstack([left, right])[:1200], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    assert auto.read(spread).text.splitlines() == [text for side in sides for text, *_ in side]


def test_two_price_lists_side_by_side_are_read_one_after_the_other(auto):
    lists = [
        ["Tomato soup", "Green salad", "Garlic bread", "Cheese plate"],
        ["Apple juice", "Black coffee", "Lemon tea", "Still water"],
    ]
    rows = [
        (name, f"{n + side + 3}.50", 60 + 620 * side, 100 + 60 * n)
        for side in (0, 1)
        for n, name in enumerate(lists[side])
    ]
    menu = lettered(
        [piece for name, price, x, y in rows for piece in [(name, x, y, 30), (price, x + 380, y, 30)]], anchor="lt"
    )
    assert auto.read(menu).text.splitlines() == [f"{name} {price}" for name, price, *_ in rows]


def test_the_first_rows_are_given_before_the_page_is_finished(auto):
    beginnings = []
    page = auto.read(printed(), beginnings.append)
    assert len(beginnings) > 2
    assert all(page.text.startswith(beginning.text) for beginning in beginnings)


def test_a_doubtful_number_in_a_paragraph_carries_its_own_warning():
    texts = ["The usual dose for an adult is a single tab-", "let of 75 mg, taken with a well-", "Known drink."]
    quad = np.zeros((4, 2), np.float32)
    lines = [Line(text, quad, 0.9, n != 1, (), n, (0, 20 * n, 400, 20 * n + 20)) for n, text in enumerate(texts)]
    [block] = blocks_of(Page(tuple(lines)))
    assert (
        block.text == "The usual dose for an adult is a single tablet of Unsure: 75 mg, taken with a well-Known drink."
    )


def test_a_pdfs_own_text_is_used_unless_it_is_garbage(auto, tmp_path):
    (sound, garbled), _ = read(auto, typeset_pdf(tmp_path / "a.pdf"), typeset_pdf(tmp_path / "b.pdf", garbled=True))
    assert structure(sound) == structure(garbled) == STRUCTURE
    assert {line.confidence for line in sound.lines} == {1}
    assert min(line.confidence for line in garbled.lines) < 1


def test_every_page_of_a_scan_a_tiff_and_a_folder_is_read_in_order(auto, tmp_path):
    pictures = [sign(f"Sheet {number}", size=(400, 300)) for number in (1, 2, 10)]
    first, *others = map(PIL.Image.fromarray, pictures)
    first.save(tmp_path / "fax.tif", save_all=True, append_images=others)
    (folder := tmp_path / "photos").mkdir()
    (folder / "notes.txt").touch()
    for number, picture in zip((1, 2, 10), pictures, strict=True):
        cv2.imwrite(str(folder / f"IMG {number}.JPG"), picture)
    pages, errors = read(auto, scanned_pdf(tmp_path / "scan.pdf", pictures), tmp_path / "fax.tif", folder)
    assert ([page.text for page in pages], errors) == (["Sheet 1", "Sheet 2", "Sheet 10"] * 3, [])


def test_a_heic_photo_is_read(auto):
    assert auto.read(Path(__file__).with_name("sign.heic")).text == "Gate 42"


def test_bad_files_are_named_and_the_rest_are_read(auto, tmp_path):
    locked = typeset_pdf(tmp_path / "locked.pdf", encryption=pikepdf.Encryption(user="x", owner="x"))
    (broken := tmp_path / "broken.pdf").write_text("%PDF-1.4 and no more")
    (empty := tmp_path / "empty").mkdir()
    [page], errors = read(auto, locked, broken, empty, typeset_pdf(tmp_path / "good.pdf", NOTICE))
    assert page.text.startswith("Works in your road")
    assert [cause in error for cause, error in zip(["password", "damaged", "no pictures"], errors, strict=True)] == [
        True
    ] * 3


@pytest.mark.parametrize(
    ("kind", "found"),
    [
        ("amount", ["$1,250.00", "12,50 €", "-45.00", "35元"]),
        ("date", ["14 March 2027", "Jan 5", "03/04/2027", "2027-01-02", "2027年3月4日"]),
        ("phone", ["020 7946 0123", "+1 (555) 010-9999"]),
        ("address", ["12 River Street", "SW1A 1AA", "a.b@example.org"]),
    ],
)
def test_each_kind_of_thing_is_found_among_the_others(kind, found):
    text = (
        "Pay $1,250.00 or 12,50 € by 14 March 2027; refund -45.00 on Jan 5; 35元; take 2.50 mg; 03/04/2027; "
        "2027-01-02; 2027年3月4日; call 020 7946 0123 or +1 (555) 010-9999 "
        "at 12 River Street, SW1A 1AA or a.b@example.org; we may 2x it"
    )
    assert [match[0] for match in PATTERNS[kind].finditer(text)] == found


@pytest.mark.parametrize(
    ("label", "options", "expected"),
    [
        ("Price", {"then": "BT /F 26 Tf 500 876 Td ($12) Tj /F 14 Tf 10 Ts (99) Tj ET"}, "Price $12.99"),
        ("Count", {"then": "BT /F 26 Tf 500 876 Td (10) Tj /F 14 Tf 10 Ts (6) Tj ET"}, "Count 10⁶"),
        ("Plain label", {"then": "1 g BT /F 26 Tf 500 876 Td (Take 9) Tj ET"}, "Plain label"),
        ("Due $84.20", {"then": "1 g 60 860 300 50 re f 0 g BT /F 26 Tf 70 876 Td (Due $48.00) Tj ET"}, "Due $48.00"),
        ("Tablets a day:", {"field": "2"}, "Tablets a day: 2"),
    ],
)
def test_a_pdf_says_what_its_page_shows(auto, tmp_path, label, options, expected):
    [page], _ = read(auto, typeset_pdf(tmp_path / "a.pdf", [(label, 70, 200, 24)], **options))
    assert page.text == expected


def test_a_wrapped_cell_keeps_its_table_whole_and_blanks_are_named(auto, tmp_path):
    rows = [
        (200, "Medicine", "Morning", "Night"),
        (244, "Metformin slow", "500 mg", ""),
        (274, "release", "", ""),
        (318, "Statin", "", "20 mg"),
    ]
    lines = [(text, x, y, 24) for y, *cells in rows for text, x in zip(cells, (70, 380, 600), strict=True) if text]
    [page], _ = read(auto, typeset_pdf(tmp_path / "a.pdf", lines))
    texts = ["Medicine; Morning; Night", "Metformin slow release; 500 mg; blank", "Statin; blank; 20 mg"]
    assert [block.text for block in blocks_of(page)] == texts


def test_figures_at_the_top_or_the_foot_are_not_taken_for_page_numbers(auto, tmp_path):
    head = [("Customer number", 70, 60, 24), ("4821", 380, 60, 24), ("Due 14 March", 600, 60, 24)]
    foot = [("The amount that you must pay this month is", 70, 410, 24), ("250", 70, 490, 24)]
    [page], _ = read(auto, typeset_pdf(tmp_path / "a.pdf", [*head, *LETTER[3:8], *foot]))
    assert {block.kind for block in blocks_of(page)} == {Kind.PARAGRAPH}


def test_two_threads_are_never_inside_pdfium_at_once(tmp_path, monkeypatch):
    path, render, inside, company = typeset_pdf(tmp_path / "bill.pdf"), pypdfium2.PdfPage.render, [], []

    def watched(page, *arguments):
        inside.append(page)
        time.sleep(0.02)
        company.append(len(inside))
        inside.remove(page)
        return render(page, *arguments)

    monkeypatch.setattr(pypdfium2.PdfPage, "render", watched)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(pdf_page, [path] * 6, [0] * 6))
    assert company == [1] * 6
