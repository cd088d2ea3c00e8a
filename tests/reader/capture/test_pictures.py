import numpy as np
import pytest
from PIL import Image, ImageOps

from reader.capture.pictures import load_picture
from reader.errors import UnreadableFileError
from tests.rig.pictures import sign

PICTURE = sign("Fragile", size=(320, 120), ink=0, paper=255)
CLEAN = Image.fromarray(PICTURE)


def is_the_picture(path):
    return np.abs(load_picture(path).astype(int) - PICTURE).mean() < 3


@pytest.mark.parametrize(
    ("name", "picture", "options"),
    [
        ("cmyk.jpg", CLEAN.convert("CMYK"), {}),
        ("progressive.JPG", CLEAN, {"progressive": True}),
        ("really a png 药.jpg", CLEAN, {"format": "PNG"}),
        ("palette.gif", CLEAN.convert("P", palette=Image.Palette.ADAPTIVE), {}),
        ("deep.png", Image.fromarray(PICTURE[..., 0].astype(np.uint16) * 257), {}),
        ("clear.png", Image.merge("LA", [Image.new("L", CLEAN.size), ImageOps.invert(CLEAN.convert("L"))]), {}),
        ("picture.webp", CLEAN, {}),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_picture(tmp_path, name, picture, options):
    picture.save(tmp_path / name, **options)
    assert is_the_picture(tmp_path / name)


@pytest.mark.parametrize(("orientation", "stored_turn"), list(enumerate([None, 0, 3, 1, 5, 2, 6, 4], 1)))
def test_exif_rotation_is_applied(tmp_path, orientation, stored_turn):
    exif = Image.Exif()
    exif[0x0112] = orientation
    (CLEAN if stored_turn is None else CLEAN.transpose(stored_turn)).save(tmp_path / "turned.jpg", exif=exif)
    assert is_the_picture(tmp_path / "turned.jpg")


def test_each_bad_file_is_named_with_its_cause(tmp_path):
    CLEAN.save(tmp_path / "whole.jpg")
    (tmp_path / "half.jpg").write_bytes((tmp_path / "whole.jpg").read_bytes()[:1500])
    (tmp_path / "empty.png").touch()
    Image.new("1", (12000, 11000)).save(tmp_path / "huge.png")
    causes = {"half.jpg": "damaged", "empty.png": "not a picture", "huge.png": "120 mega", "no.jpg": "no such file"}
    for name, cause in causes.items():
        with pytest.raises(UnreadableFileError, match=f"{name}: .*{cause}"):
            load_picture(tmp_path / name)
