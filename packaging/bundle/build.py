"""Builds this system's bundle, and its package or installer, into dist/. docs/packaging.md says what it needs."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from licences import licence_texts

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DIST, WORK = ROOT / "dist", ROOT / "build"
VERSION = version("scene-reader")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def debian_package(bundle: Path) -> None:
    root = WORK / "deb"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(bundle, root / "opt/scene-reader", symlinks=True)
    for folder in "DEBIAN", "usr/bin", "usr/share/applications":
        (root / folder).mkdir(parents=True)
    (root / "usr/bin/scene-reader").symlink_to("/opt/scene-reader/scene-reader")
    shutil.copy(HERE / "scene-reader.desktop", root / "usr/share/applications")
    needed = [line for line in (HERE.parent / "debian/run.txt").read_text().splitlines() if not line.startswith("#")]
    fields = {
        "Package": "scene-reader",
        "Version": VERSION,
        "Architecture": subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        "Maintainer": "The Scene Reader project",
        "Depends": ", ".join(needed),
        "Description": "point a camera at anything printed and hear it, offline",
    }
    (root / "DEBIAN/control").write_text("".join(f"{name}: {value}\n" for name, value in fields.items()))
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "--build", root, DIST)


def windows_installer(_: Path) -> None:
    compiler = shutil.which("iscc") or r"C:\Program Files (x86)\Inno Setup 6\ISCC.exe"
    run(compiler, f"/DVersion={VERSION}", HERE / "installer.iss")


def disk_image(_: Path) -> None:
    image = DIST / f"scene-reader-{VERSION}.dmg"
    run("hdiutil", "create", "-ov", "-volname", "Scene Reader", "-srcfolder", DIST / "Scene Reader.app", image)


def main() -> None:
    WORK.mkdir(exist_ok=True)
    (WORK / "LICENCES.txt").write_text(licence_texts(), "utf-8")
    run(sys.executable, "-m", "PyInstaller", "-y", "--distpath", DIST, "--workpath", WORK, HERE / "scene-reader.spec")
    if "--no-package" not in sys.argv:
        {"linux": debian_package, "win32": windows_installer, "darwin": disk_image}[sys.platform](DIST / "scene-reader")


if __name__ == "__main__":
    main()
