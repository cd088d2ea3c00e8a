"""A second launch hands its request to the first, which is how a desktop shortcut reaches the app."""

import json
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDir, QStandardPaths
from PySide6.QtNetwork import QLocalServer, QLocalSocket

TIMEOUT_MS = 1000


def hand_over(files: Sequence[Path], capture: str | None) -> bool:
    """Whether a running app took the request."""
    socket = _connected()
    if socket:
        socket.write(
            json.dumps({"files": [str(file.absolute()) for file in files], "capture": capture}).encode() + b"\n"
        )
        socket.waitForBytesWritten(TIMEOUT_MS)
    return socket is not None


class Listener(QLocalServer):
    def __init__(self, on_request: Callable[[Sequence[Path], str | None], None]) -> None:
        super().__init__()
        self._on_request = on_request
        self.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self.newConnection.connect(self._accept)
        if not _connected():
            QLocalServer.removeServer(_address())  # Left by a crash.
            self.listen(_address())

    def _accept(self) -> None:
        socket = self.nextPendingConnection()
        socket.readyRead.connect(partial(self._read, socket))
        socket.disconnected.connect(socket.deleteLater)

    def _read(self, socket: QLocalSocket) -> None:
        if socket.canReadLine():
            request = json.loads(bytes(socket.readLine().data()))
            self._on_request([Path(file) for file in request["files"]], request["capture"])


def _connected() -> QLocalSocket | None:
    socket = QLocalSocket()
    socket.connectToServer(_address())
    return socket if socket.waitForConnected(TIMEOUT_MS) else None


def _address() -> str:
    if sys.platform == "win32":  # A named pipe.
        return f"scene-reader-{QDir.home().dirName()}"
    return f"{QStandardPaths.writableLocation(QStandardPaths.StandardLocation.RuntimeLocation)}/scene-reader.socket"
