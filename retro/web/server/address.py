"""Where a server is reached: the links that it gives out, and the Host and Origin headers that it accepts."""

import ipaddress
import socket
from urllib.parse import urlsplit

import ifaddr

from retro.rules.options import BadUsage

_DEFAULT_PORTS = {"http": 80, "https": 443}


class Address:
    """The address that a server listens on, and the `url` by which browsers reach it, if that is another."""

    def __init__(self, host: str, port: int, url: str | None = None) -> None:
        self._names = {"localhost", host.lower()}
        self._public_origin = _origin(url) if url else None
        listens_on = _ip(host)
        self.is_local = not url and (host == "localhost" or bool(listens_on and listens_on.is_loopback))
        """Whether only this computer can open the links."""
        if listens_on and listens_on.is_unspecified:
            own_name = socket.gethostname().lower()
            self._names |= {own_name, f"{own_name}.local"}
            host = _network_address()
        self.base = f"http://{f'[{host}]' if ':' in host else host}:{port}/"
        if url:
            if self._public_origin is None or set(url) & set("?#@ "):
                raise BadUsage(f"--url takes an address such as https://games.example.org/, not {url!r}")
            self._names.add(self._public_origin[1])
            self.base = url.rstrip("/") + "/"

    def host_link(self, key: str) -> str:
        """Return the link that makes and lists tables. A key is a link's fragment, which no request carries."""
        return f"{self.base}host/#{key}"

    def table_link(self, table_id: str, key: str) -> str:
        """Return the link to a place at a table."""
        return f"{self.base}table/{table_id}/#{key}"

    def accepts(self, host: str, origin: str | None) -> bool:
        """Tell whether a request with those headers is for this server, and not from another site's page.

        Any IP address will do as the host. Only a name can be made to point here by a stranger.
        """
        own = _origin(f"http://{host}")
        if own is None or not (own[1] in self._names or _ip(own[1])):
            return False
        return origin is None or _origin(origin) in (own, self._public_origin or own)


def _origin(url: str) -> tuple[str, str, int] | None:
    """Return a web address's scheme, host and port, or None if it is none."""
    try:
        parts = urlsplit(url)
        return (parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS[parts.scheme]) if parts.hostname else None
    except (KeyError, ValueError):
        return None


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _network_address() -> str:
    """Return this computer's likeliest IPv4 address on a home network."""
    found = [ipaddress.ip_address(str(ip.ip)) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return min(usable, key=lambda ip: not ip.startswith("192.168."), default="127.0.0.1")
