import subprocess

import pytest

from reader.library.store import Library
from tests.rig.desktop import PROGRAM, Program, desktop, wait_until
from tests.rig.documents import printed, scanned_pdf
from tests.rig.pictures import CHINESE, sign

SELF_VOICING = {"speech_mode": "app"}


@pytest.fixture(scope="module")
def environment():
    with desktop() as variables:
        yield variables


def test_a_default_run_opens_no_network_connection_and_keeps_no_picture_or_text(environment, camera, tmp_path, auto):
    (home := tmp_path / "home").mkdir()
    folders = {"HOME": str(home), "XDG_DATA_HOME": str(home / "data"), "XDG_CACHE_HOME": str(home / "cache")}
    camera.show(sign("Zebrawood 7391", "绿茶", font=CHINESE))
    trace = "strace", "-fqq", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmsg,sendmmsg", "-o", tmp_path / "calls"
    program = Program(
        environment | camera.environment | folders, home, settings=SELF_VOICING, command=(*trace, PROGRAM)
    )
    program.focus()
    program.hear("Zebrawood 7391")
    program.press("space", "t")
    program.hear("green tea")
    program.press("e", "space", "ctrl+q")
    assert program.process.wait(20) == 0
    calls = (tmp_path / "calls").read_text()
    assert ("AF_UNIX" in calls, "AF_INET" in calls) == (True, False)
    contents = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    assert any(path.name == "settings.json" for path in contents)
    pictures = b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"RIFF"
    assert not [path for path, stored in contents.items() if b"Zebrawood" in stored or stored.startswith(pictures)]


def test_quitting_in_the_middle_of_a_book_keeps_its_pages_and_leaves_nothing_behind(start, camera, tmp_path):
    camera.show(sign())
    book = scanned_pdf(tmp_path / "book.pdf", [printed()] * 60)
    program = start(book, settings=SELF_VOICING, variables={"XDG_DATA_HOME": str(tmp_path / "data")})
    program.hear("We have read")
    children = subprocess.check_output(["pgrep", "-P", str(program.process.pid)], text=True).split()
    program.hear("post office")
    program.press("ctrl+q")
    assert program.process.wait(10) == 0
    [document] = Library(tmp_path / "data" / "scene-reader" / "library.sqlite").documents()
    assert 0 < document.page_count < 60
    wait_until(lambda: not any(map(is_running, children)), "a child is still running", 3)
    assert not list((tmp_path / "tmp").iterdir())


def is_running(pid):
    return (
        subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True, check=False).stdout[:1]
        not in "Z"
    )
