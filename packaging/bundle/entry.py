"""Where a bundle starts."""

import multiprocessing
import os
import sys
from pathlib import Path

if __name__ == "__main__":
    multiprocessing.freeze_support()  # The voice runs in a copy of this program.
    carried = Path(__file__).with_name("tesseract")
    if carried.is_dir():
        os.environ.setdefault("TESSDATA_PREFIX", str(carried / "tessdata"))
    # An app that is started from the Finder does not have Homebrew's programs on its path.
    homebrew = ["/opt/homebrew/bin", "/usr/local/bin"] if sys.platform == "darwin" else []
    os.environ["PATH"] = os.pathsep.join([str(carried), os.environ.get("PATH", os.defpath), *homebrew])

    from ui.cli.main import main

    sys.exit(main())
