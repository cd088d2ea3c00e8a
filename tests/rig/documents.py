"""A small letter, as a picture and as PDFs."""

import cv2
import pikepdf
import PIL.Image
from pikepdf import Dictionary, Name

from tests.rig.pictures import lettered

SIZE = 850, 1100
LETTER = [
    ("City Water Company", 70, 40, 15),
    ("7", 760, 40, 15),
    ("Your Annual Bill", 70, 120, 40),
    ("We have read your meter and prepared this state-", 70, 200, 24),
    ("ment for the year. Please pay by 14 March 2027 so", 70, 232, 24),
    ("that your account stays in good order.", 70, 264, 24),
    ("Write to 12 River Street or call 020 7946 0123 if any", 70, 330, 24),
    ("of the figures seem wrong to you, and we will check.", 70, 362, 24),
    *[(text, x, 440, 24) for text, x in [("Service", 70), ("Units", 420), ("Charge", 620)]],
    *[(text, x, 484, 24) for text, x in [("Fresh water", 70), ("112", 420), ("$84.20", 620)]],
    *[(text, x, 528, 24) for text, x in [("Standing charge", 70), ("$31.00", 620)]],
    ("How To Pay", 70, 610, 36),
    ("1. Use the slip at the foot of the second sheet.", 70, 680, 24),
    ("2. Or take this letter to any post office near you.", 70, 712, 24),
]
NOTICE = [
    ("Works in your road begin on Monday morning.", 70, 200, 24),
    ("The supply will be off for an hour.", 70, 232, 24),
]


def printed(lines=LETTER):
    return lettered(lines, SIZE, anchor="lt", paper=245)


def scanned_pdf(path, pictures, dpi=100):
    first, *others = (PIL.Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)) for picture in pictures)
    first.save(path, save_all=True, append_images=others, resolution=dpi)
    return path


def typeset_pdf(path, lines=LETTER, garbled=False, then="", field=None, **saving):
    """With `garbled`, it looks the same, but says that each letter is the next one. `then` is drawn on top."""
    pdf = pikepdf.new()
    page = pdf.add_blank_page(page_size=SIZE)
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    if garbled:
        ranges = b"1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfrange <21> <7D> <0022> endbfrange"
        font.ToUnicode = pdf.make_stream(b"/CIDInit /ProcSet findresource begin begincmap %s endcmap end" % ranges)
    page.Resources = Dictionary(Font=Dictionary(F=font))
    shown = (f"BT /F {size * 1.1} Tf {x} {SIZE[1] - y - size} Td ({text}) Tj ET" for text, x, y, size in lines)
    page.Contents = pdf.make_stream("\n".join([*shown, then]).encode())
    if field:
        drawn = pdf.make_stream(
            f"BT /F 26 Tf 2 8 Td ({field}) Tj ET".encode(), BBox=[0, 0, 90, 34], Resources=page.Resources
        )
        drawn.Subtype = Name.Form
        widget = Dictionary(
            Subtype=Name.Widget, FT=Name.Tx, T="n", V=field, F=4, Rect=[500, 868, 590, 902], AP=Dictionary(N=drawn)
        )
        page.Annots = [pdf.make_indirect(widget)]
        pdf.Root.AcroForm = Dictionary(Fields=page.Annots)
    pdf.save(path, **saving)
    return path
