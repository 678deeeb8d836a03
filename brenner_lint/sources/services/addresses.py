"""Which addresses a cited page may have. In CI, a stranger's pull request chooses them."""

import ipaddress
import socket

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
        if inner := ip.ipv4_mapped or ip.sixtofour or translated:
            return is_public(str(inner))
        if ip.is_site_local or ip.is_reserved:
            return False
    return ip.is_global and not ip.is_multicast


def looks_private(host: str) -> bool:
    """What can be told without asking a name server."""
    name = host.lower().rstrip(".")
    try:
        return not is_public(name if ":" in name else socket.inet_ntoa(socket.inet_aton(name)))
    except (OSError, ValueError):
        return "." not in name or name.endswith((".localhost", ".local", ".internal"))


def public_address(host: str) -> str | None:
    """The address to connect to, so that a second look-up cannot give another. Raises `OSError`."""
    if looks_private(host):
        return None
    answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM, flags=socket.AI_ADDRCONFIG)
    resolved = [str(answer[4][0]) for answer in answers]
    return resolved[0] if all(map(is_public, resolved)) else None
