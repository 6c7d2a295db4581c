"""Where the server can be reached."""

import csv
from collections.abc import Iterable
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

EVERY_INTERFACE = "0.0.0.0", "::"
ROUTES = Path("/proc/net/route")
TUNNELS = "ppp", "tailscale", "tun", "utun", "wg"
VIRTUAL_ADAPTERS = "br-", "bridge", "docker", "vbox", "veth", "virbr", "vmnet", "vnic"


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
    default = default_route_adapter()
    candidates = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        tunnel = name.startswith(TUNNELS)  # a VPN may have the default route
        virtual = name.startswith(VIRTUAL_ADAPTERS) or "virtual" in name
        for ip in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not ip.is_loopback and not ip.is_link_local:
                gateway = str(ip).endswith(".1")  # as a machine is to its own virtual machines
                at_home = str(ip).startswith("192.168.")
                doubts = tunnel, adapter.name != default, virtual, gateway, not ip.is_private
                candidates.append((*doubts, not at_home, str(ip)))
    return min(candidates)[-1] if candidates else None


def default_route_adapter() -> str | None:
    """From Linux's routing table. Elsewhere the adapters' names and addresses have to do."""
    try:
        routes = list(csv.DictReader(ROUTES.read_text().splitlines(), delimiter="\t"))
    except OSError:
        return None
    defaults = [route for route in routes if int(route["Mask"], 16) == 0]
    return min(defaults, key=lambda route: int(route["Metric"]))["Iface"] if defaults else None
