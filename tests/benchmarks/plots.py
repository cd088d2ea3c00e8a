"""The one look of the manual's plots."""

from contextlib import contextmanager
from pathlib import Path

from matplotlib.figure import Figure

DOCS = Path(__file__).parents[2] / "docs"


@contextmanager
def figure(path, height=4):
    """Axes to draw on, which are saved if there is a path."""
    axes = Figure((7, height), layout="constrained").subplots()
    yield axes
    axes.grid(alpha=0.3)
    axes.legend()
    if path:
        axes.figure.savefig(path, dpi=90, metadata={"Software": None})
