"""Takes a screenshot through the desktop portal, which is the only way on Wayland."""

import secrets
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from reader.capture.pictures import load_picture
from reader.errors import ReaderError
from reader.geometry import Image
from reader.speech.wording import phrase

PATH = "/org/freedesktop/portal/desktop"
TIMEOUT = 60  # Seconds. The first time, the desktop asks the user for permission.


def portal_screenshot() -> Image:
    """Waits, so call it off the GUI thread."""
    from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
    from jeepney.io.blocking import Proxy, open_dbus_connection
    from jeepney.wrappers import unwrap_msg

    portal = DBusAddress(PATH, "org.freedesktop.portal.Desktop", "org.freedesktop.portal.Screenshot")
    token = f"scene_reader_{secrets.token_hex(4)}"
    try:
        with open_dbus_connection() as bus:
            # The answer's path is known beforehand, so that it can't come before we listen.
            request = f"{PATH}/request/{bus.unique_name[1:].replace('.', '_')}/{token}"
            rule = MatchRule(type="signal", interface="org.freedesktop.portal.Request", member="Response", path=request)
            Proxy(message_bus, bus).AddMatch(rule)
            options = {"handle_token": ("s", token), "interactive": ("b", False)}
            with bus.filter(rule) as answers:
                unwrap_msg(
                    bus.send_and_get_reply(
                        new_method_call(portal, "Screenshot", "sa{sv}", ("", options)), timeout=TIMEOUT
                    )
                )
                _, results = bus.recv_until_filtered(answers, timeout=TIMEOUT).body
        file = Path(url2pathname(urlsplit(results["uri"][1]).path))  # A refusal has no address.
    except (OSError, KeyError, DBusErrorResponse) as error:
        raise ReaderError(phrase("capture.refused")) from error
    try:
        return load_picture(file)
    finally:
        file.unlink(missing_ok=True)  # The portal leaves it among the user's pictures.
