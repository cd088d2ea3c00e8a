import re
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
LICENCES = runpy.run_path(str(ROOT / "packaging" / "bundle" / "licences.py"))


def test_no_required_package_is_under_the_gpl_alone():
    licences = {package.name: LICENCES["licence_of"](package) for package in LICENCES["required"]()}
    assert len(licences) > 40
    choices = {name: licence.split(" OR ") for name, licence in licences.items()}
    assert not [name for name, some in choices.items() if all(re.search(r"(?<!L)GPL(?!.*Lesser)", one) for one in some)]


def test_the_notices_name_every_required_package_and_shipped_model():
    notices = (ROOT / "resources" / "NOTICES.md").read_text("utf-8").lower().replace("_", "-")
    names = [package.name for package in LICENCES["required"]()] + [
        p.name for p in (ROOT / "resources/models").iterdir()
    ]
    assert not [name for name in names if name.lower().replace("_", "-") not in notices and name != "scene-reader"]


def test_a_wheel_has_the_models_and_the_manual_and_runs_outside_the_checkout(tmp_path):
    uv = shutil.which("uv") or ROOT / ".uv" / "bin" / "uv"
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    script = """
import resources, ui.cli.main
assert resources.FOLDER.parent.samefile(".") and (resources.FOLDER / "manual" / "keys.md").exists()
ui.cli.main.main(["translate", "--from", "zh", "--to", "en", "茶"])
print(*sorted(path.name for path in (resources.FOLDER / "models").iterdir()))"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert output == ["tea", "chá", *sorted(path.name for path in (ROOT / "resources" / "models").iterdir())]
