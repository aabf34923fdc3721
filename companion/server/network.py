"""The addresses at which phones can reach this machine, found without connecting anywhere."""

import ipaddress
import re
import socket
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

MAX_HOST = 260  # a name and its port
_VIRTUAL = re.compile(
    r"docker|^br-|^veth|virbr|vmnet|vbox|virtual|vmware|hyper-v|vethernet|wsl|^lxc|^cni|podman"
    r"|^u?tun|^tap|^wg|vpn|wireguard|tailscale|zerotier|^zt|^ppp|^bridge",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11|^en0$", re.IGNORECASE)
_HOME_RANGES = [
    ipaddress.ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]
# The second is a device's own end of a translator, on a hotspot that has only IPv6.
_OUT_OF_REACH = [ipaddress.ip_network(net) for net in ("169.254.0.0/16", "192.0.0.0/29")]
LISTS_OLD_ADDRESSES = sys.platform == "win32"  # those of adapters that are disconnected


@dataclass
class Whereabouts:
    """What the server listens on, and the address given with --url."""

    host: str
    port: int
    url: str | None = None
    reached: str | None = None  # the address by which another device first came

    def addresses(self) -> list[str]:
        """Best first. Looked up each time, as a laptop may join the Wi-Fi late."""
        if self.url:
            return [self.url]
        hosts = best_first(_adapters()) if _is_wildcard(self.host) else [self.host]
        return sorted(map(self._at, hosts or ["localhost"]), key=lambda each: each != self.reached)

    def for_this_machine(self) -> str:
        """It outlasts a change of network, and browsers let it keep the screen on."""
        return self._at("127.0.0.1" if _is_wildcard(self.host) else self.host)

    def note_visit(self, client: str, base: str) -> None:
        client = client.removeprefix("::ffff:")
        if not (self.reached or is_local(client) or self._at(client) in self.addresses()):
            self.reached = base

    def is_local_only(self) -> bool:
        return is_local(urlsplit(self.addresses()[0]).hostname or "")

    def for_guests(self, scheme: str, host: str) -> str:
        """The address that has just reached us, if guests can use it too."""
        if self.url or is_local(re.sub(r":\d+$", "", host).strip("[]")) or len(host) > MAX_HOST:
            return self.addresses()[0]
        return f"{scheme}://{host}"

    def _at(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def best_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Orders (adapter's name, IPv4 address) pairs by how likely a phone is to share the network."""

    def rank(adapter: tuple[str, str]) -> tuple[bool, bool, list[bool]]:
        name, address = adapter[0], ipaddress.ip_address(adapter[1])
        outside = [address not in home for home in _HOME_RANGES]
        return bool(_VIRTUAL.search(name)), not _WIRELESS.search(name), outside

    return [
        address
        for _name, address in sorted(adapters, key=rank)
        if not is_local(address)
        and not any(ipaddress.ip_address(address) in net for net in _OUT_OF_REACH)
    ]


def is_local(host: str) -> bool:
    """Whether this name or address means "this device" to whoever uses it."""
    try:
        return _is_wildcard(host) or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return f".{host}".lower().rstrip(".").endswith(".localhost")


def _is_wildcard(host: str) -> bool:
    return host in ("", "0.0.0.0", "::")


def _adapters() -> list[tuple[str, str]]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # Some sandboxes keep the list to themselves.
        return []
    return [
        (adapter.nice_name, address.ip)
        for adapter in adapters
        for address in adapter.ips
        if isinstance(address.ip, str) and (not LISTS_OLD_ADDRESSES or _is_ours(address.ip))
    ]


def _is_ours(address: str) -> bool:
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as unused:
            unused.bind((address, 0))
    except OSError:
        return False
    return True
