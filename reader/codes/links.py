"""Where a link really leads."""

from urllib.parse import urlsplit


def web_address(text: str) -> str | None:
    """The text as an address that a browser may be given, if it is one."""
    address = text.strip().replace("\\", "/")  # As browsers read it, which moves the end of the host.
    address = f"https://{address}" if address.lower().startswith("www.") else address
    return address if host_of(address) and not any(map(str.isspace, address)) else None


def host_of(address: str) -> str | None:
    """Letters of other scripts are given in their "xn--" form, so that a look-alike doesn't sound alike."""
    try:
        parts = urlsplit(address)
        return parts.hostname.encode("idna").decode() if parts.scheme in ("http", "https") and parts.hostname else None
    except ValueError:
        return None
