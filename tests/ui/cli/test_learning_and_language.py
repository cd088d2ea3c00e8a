import json
import subprocess
import sys

import cv2
import pytest

from tests.rig.displays import display
from tests.rig.ink import written
from tests.rig.pictures import HARD_FONT, HARD_LINES, sign, with_finger

pytestmark = pytest.mark.usefixtures("home")


@pytest.mark.parametrize(
    "pointing", [["--at", "600,410"], ["--swipe", "400,410,900,410"], ["--circle", "640,560,215"], ["--finger"]]
)
def test_read_prints_only_what_is_pointed_at(run, tmp_path, pointing):
    picture = sign("First floor", "Ticket office")
    cv2.imwrite(str(tmp_path / "a.png"), with_finger(picture, (600, 445)) if "--finger" in pointing else picture)
    assert run("read", *pointing, tmp_path / "a.png") == (0, "Ticket office\n", "")


def test_the_seven_segment_profile_reads_and_watches(run, tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), display("36.8", unit="kg"))
    assert run("read", "--profile", "seven-segment", tmp_path / "a.png")[1] == "36.8 kg\n"
    assert run("watch", "--profile", "seven-segment", tmp_path / "a.png")[1].endswith("36.8 kg\n")
    assert "The profiles are: seven-segment" in run("read", "--profile", "nope", tmp_path / "a.png")[2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_teach_then_list_export_delete_and_import(run, tmp_path, encoding):
    cv2.imwrite(str(tmp_path / "a.png"), sign(*HARD_LINES[:4], font=HARD_FONT, height=40))
    (tmp_path / "a.txt").write_text("\n".join(HARD_LINES[:4]), encoding, newline="\r\n")
    assert run("teach", "news", tmp_path / "a.png")[1].startswith("Learnt news from 4 lines")
    assert run("read", "--json", "--profile", "news", tmp_path / "a.png")[1][0]["text"].startswith(HARD_LINES[0])
    assert [run("profile", *words)[0] for words in (["export", "news", tmp_path / "n.json"], ["delete", "news"])] == [
        0,
        0,
    ]
    assert run("profile", "import", tmp_path / "a.txt")[2].endswith("this is not a profile, or it is damaged.\n")
    run("profile", "import", tmp_path / "n.json")
    assert run("profile")[1] == "seven-segment\nnews\n"


def test_translate_prints_the_contract_and_says_when_it_is_word_by_word(run):
    assert run("translate", "--json", "--from", "zh", "--to", "en", "绿茶")[1][0]["text"] == "green tea"
    assert run("translate", "--from", "zh", "--to", "en", "绿茶") == (0, "green tea\nlǜ chá\n", "Word by word.\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_ink_answers_every_line_and_names_the_bad_ones(run, tmp_path, encoding):
    lines = [
        json.dumps({"strokes": written("中", 70)}),
        "",
        "{oops",
        '{"strokes": []}',
        json.dumps({"strokes": written("木")}),
    ]
    (tmp_path / "ink.jsonl").write_text("\r\n".join(lines), encoding, newline="")
    status, answers, errors = run("ink", "--json", tmp_path / "ink.jsonl")
    assert (status, [answer["candidates"][:1] for answer in answers]) == (1, [["中"], [], [], ["木"]])
    assert ("line 3: This is not ink" in errors, "line 4: Nothing has been written" in errors) == (True, True)


def test_the_rest_works_when_handwriting_is_left_out():
    script = """
import sys
sys.modules["reader.ink"] = None
import ui.desktop.app
from ui.cli.main import main
sys.exit(main(["translate", "--from", "zh", "--to", "en", "茶"]) + 2 * main(["ink", "x"]))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout.split()[0], "has no handwriting" in done.stderr) == (2, "tea", True)
