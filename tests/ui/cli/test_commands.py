import cv2
import numpy as np
import pytest

from tests.rig.documents import typeset_pdf
from tests.rig.pictures import noisy, sign, write_video


@pytest.fixture
def picture(tmp_path):
    cv2.imwrite(str(tmp_path / "sign é.png"), sign("Gate 42"))
    return str(tmp_path / "sign é.png")


def test_read_prints_the_contract_and_goes_on_past_a_bad_file(run, picture):
    status, [first, second], errors = run("read", "--json", picture, "missing.jpg", picture)
    assert (status, errors) == (1, "missing.jpg: there is no such file.\n")
    [line] = first["lines"]
    assert (
        first
        == second
        == {"source": picture, "page": 1, "text": "Gate 42", "lines": [line], "codes": [], "notices": []}
    )
    assert (line["text"], line["sure"], line["cut_off"]) == ("Gate 42", True, False)
    assert np.sign(np.subtract(line["quad"], (640, 360))).tolist() == [[-1, -1], [1, -1], [1, 1], [-1, 1]]


def test_read_prints_plain_text_for_people_and_no_text_is_no_error(run, picture, tmp_path):
    assert run("read", "--engine", "classic", picture) == (0, "Gate 42\n", "")
    cv2.imwrite(str(tmp_path / "blank.png"), sign())
    assert run("read", tmp_path / "blank.png") == (0, "", f"{tmp_path / 'blank.png'}: No text found.\n")


def test_detect_prints_regions(run, picture):
    _, [result], _ = run("detect", "--json", picture)
    assert np.mean(result["regions"][0]["quad"], axis=0) == pytest.approx([640, 360], abs=25)


def test_detect_finds_text_that_runs_up_the_picture(run, tmp_path):
    cv2.imwrite(str(tmp_path / "spine.png"), np.rot90(sign("Collected poems")))
    _, [result], _ = run("detect", "--json", tmp_path / "spine.png")
    across, down = np.ptp(result["regions"][0]["quad"], axis=0)
    assert down > 4 * across


def test_watch_begins_with_a_status_and_says_each_sign_once(run, tmp_path):
    random = np.random.default_rng(0)
    signs = [sign(text, size=(640, 360)) for text in ("Dose 10 mg", "Dose 40 mg")]
    clip = write_video(tmp_path / "clip.mp4", (noisy(picture, random) for picture in signs for _ in range(60)))
    status, [first, *rest], _ = run("watch", "--json", clip)
    texts = [entry for entry in rest if entry["kind"] == "text"]
    assert (status, first["kind"], first["at"]) == (0, "status", 0)
    assert [(entry["text"], entry["sure"]) for entry in texts] == [("Dose 10 mg", True), ("Dose 40 mg", True)]
    assert texts[1]["at"] >= 1.9  # The video plays at its own pace.


def test_watch_reads_a_picture_and_names_a_bad_video(run, picture, tmp_path):
    assert run("watch", picture)[:2] == (0, "[Playing.]\nGate 42\n")
    (tmp_path / "bad.mp4").write_text("not a video")
    status, _, errors = run("watch", tmp_path / "bad.mp4")
    assert status == 1
    assert "bad.mp4: this video is damaged" in errors


def test_training_without_data_says_what_it_needs(run, tmp_path):
    status, _, errors = run("train", "detector", tmp_path, "--output", tmp_path)
    assert status == 1
    assert "truth.jsonl" in errors


def test_files_are_exported_added_to_the_library_and_searched(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    bill = typeset_pdf(tmp_path / "bill.pdf")
    assert run("export", bill, "-o", tmp_path / "direct.txt")[0] == 0
    assert not (tmp_path / "data").exists()
    assert run("library", "--add", bill) == (0, "1. Your Annual Bill, pages: 1\n", "")
    assert [len(run("library", "--json", "--search", word)[1]) for word in ("meter", "gas")] == [1, 0]
    assert run("export", "--document", 1, "-o", tmp_path / "saved.txt")[0] == 0
    assert (tmp_path / "saved.txt").read_text() == (tmp_path / "direct.txt").read_text()
    assert "one of the files being read" in run("export", bill, "-o", bill)[2]
