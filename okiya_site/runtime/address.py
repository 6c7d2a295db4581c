"""Where the server can be reached."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

EVERY_INTERFACE = "0.0.0.0", "::"
VIRTUAL_ADAPTERS = "br-", "docker", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vmnet"


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def on_this_machine(host: str, port: int) -> str:
    return url("127.0.0.1" if host in EVERY_INTERFACE else host, port)


def for_others(host: str, port: int) -> str:
    if host in EVERY_INTERFACE and (found := local_network_ip(ifaddr.get_adapters())):
        return url(found, port)
    return on_this_machine(host, port)


def local_network_ip(adapters: Iterable[ifaddr.Adapter]) -> str | None:
    """The address that a phone on the same Wi-Fi is most likely to reach."""
    candidates = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual = name.startswith(VIRTUAL_ADAPTERS) or "virtual" in name
        for ip in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not ip.is_loopback and not ip.is_link_local:
                at_home = str(ip).startswith("192.168.")
                candidates.append((virtual, not ip.is_private, not at_home, str(ip)))
    return min(candidates)[-1] if candidates else None
