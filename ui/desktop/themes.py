"""The system's own look, and high-contrast ones."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Theme:
    """Ink and accent each have a contrast of 7 to 1 or better with the paper."""

    ink: str
    paper: str
    accent: str


THEMES = {
    "system": None,
    "black_on_white": Theme("#000000", "#ffffff", "#0a3d91"),
    "white_on_black": Theme("#ffffff", "#000000", "#5fe3ff"),
    "yellow_on_black": Theme("#ffe600", "#000000", "#ffffff"),
    "yellow_on_blue": Theme("#ffee55", "#001a66", "#ffffff"),
}

SPACING = """
    QPushButton { padding: 6px 14px; }
    QTextEdit:focus, QListWidget:focus, PictureView:focus { border: 3px solid palette(highlight); }
    QTextEdit, QListWidget, PictureView { border: 3px solid palette(mid); border-radius: 6px; }
"""
# Native styles paint their own greys whatever the palette says.
HIGH_CONTRAST = """
    QWidget {{ color: {ink}; background: {paper}; selection-color: {paper}; selection-background-color: {accent}; }}
    QPushButton, QComboBox, QSpinBox, QLineEdit, QMenu {{ border: 2px solid {ink}; border-radius: 4px; }}
    QCheckBox::indicator {{ width: 1em; height: 1em; border: 2px solid {ink}; }}
    QCheckBox::indicator:checked {{ background: {ink}; }}
    QPushButton:focus, QCheckBox:focus, QComboBox:focus, QMenu::item:selected, QMenuBar::item:selected {{
        color: {paper}; background: {accent};
    }}
    QSpinBox:focus, QLineEdit:focus {{ border: 3px solid {accent}; }}
"""


def apply_theme(application: QApplication, name: str) -> None:
    theme, palette = THEMES[name], QPalette()
    if theme:
        role = QPalette.ColorRole
        for colour, roles in {
            theme.ink: (role.WindowText, role.Text, role.ButtonText, role.Mid),
            theme.paper: (role.Window, role.Base, role.Button, role.HighlightedText),
        }.items():
            for each in roles:
                palette.setColor(each, QColor(colour))
        palette.setColor(role.Highlight, QColor(theme.accent))
    application.setPalette(palette)  # With nothing set in it, the system's colours return.
    application.setStyleSheet(SPACING + (HIGH_CONTRAST.format(**vars(theme)) if theme else ""))
