"""A LibreTranslate server that the user has named. This is the only code that sends what was read anywhere."""

import json
import textwrap
import time
from contextlib import suppress
from functools import cached_property
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from reader.errors import TranslationError
from reader.speech.units import sentences
from reader.speech.wording import phrase

TIMEOUT = 20  # Seconds.
REST = 60  # Seconds after a time-out, or each sentence of a page would wait for one.
MOST_BYTES = 2_000_000
USUAL_LIMIT = 2000  # Characters in a request, where the server states no lower limit.
REFUSALS = {400: "server.refused", 403: "server.key", 429: "server.busy"}


class Server:
    def __init__(self, address: str, key: str = "") -> None:
        self._address, self._key = address.strip().removesuffix("/").removesuffix("/translate"), key
        self._timed_out = float("-inf")
        if not is_server_address(self._address):
            raise TranslationError(phrase("server.bad_address"))

    def translate(self, text: str, source: str, target: str) -> str:
        pieces = [""]
        for sentence in (text[start:end] for start, end in sentences(text)):
            for part in textwrap.wrap(sentence, self._limit, break_on_hyphens=False):
                joined = f"{pieces[-1]} {part}".strip()
                pieces[-1:] = [joined] if len(joined) <= self._limit else [pieces[-1], part]
        request = {"source": source, "target": target, "format": "text"} | ({"api_key": self._key} if self._key else {})
        answers = [self._ask("translate", {"q": piece, **request}).get("translatedText") for piece in pieces]
        if not all(isinstance(answer, str) and answer.strip() for answer in answers):
            raise TranslationError(phrase("server.nonsense"))
        return " ".join(map(str, answers))

    @cached_property
    def _limit(self) -> int:
        with suppress(TranslationError, KeyError, TypeError, ValueError):  # Not every server has these settings.
            if (limit := int(self._ask("frontend/settings")["charLimit"])) > 0:
                return min(limit, USUAL_LIMIT)
        return USUAL_LIMIT

    def _ask(self, path: str, content: dict[str, str] | None = None) -> dict[str, Any]:
        if (asked := time.monotonic()) < self._timed_out + REST:
            raise TranslationError(phrase("server.unreachable"))
        body = json.dumps(content).encode() if content else None
        try:
            with urlopen(
                Request(f"{self._address}/{path}", body, {"Content-Type": "application/json"}), timeout=TIMEOUT
            ) as reply:
                return dict(json.loads(reply.read(MOST_BYTES)))
        except HTTPError as error:
            reason = str(error.code)
            with error, suppress(OSError, ValueError, KeyError, TypeError):
                reason = str(json.loads(error.read(MOST_BYTES))["error"])[:200]
            raise TranslationError(phrase(REFUSALS.get(error.code, "server.failed"), reason=reason)) from error
        except (OSError, HTTPException) as error:
            if time.monotonic() - asked >= TIMEOUT:
                self._timed_out = time.monotonic()
            raise TranslationError(phrase("server.unreachable")) from error
        except (ValueError, TypeError) as error:
            raise TranslationError(phrase("server.nonsense")) from error


def is_server_address(address: str) -> bool:
    with suppress(ValueError):
        return (parts := urlsplit(address)).scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    return False
