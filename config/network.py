"""The port to listen on, the proxies to believe, and the address that phones can reach."""

import errno
import socket
from ipaddress import ip_address, ip_network

# Reserved for documentation, so never a real host.
SOMEWHERE_ELSE = ("192.0.2.1", 9)


def require_free_port(interface: str, port: int) -> None:
    try:
        socket.create_server((interface, port)).close()
    except OSError as error:
        if isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
            raise SystemExit(f"{interface} is not an IPv4 address of this machine.") from None
        problem = "is already in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise SystemExit(f"Port {port} {problem}: choose another with --port.") from None


def proxy_networks(listed: list[str]) -> list[str]:
    try:
        return [str(ip_network(entry.strip(), strict=False)) for entry in listed]
    except ValueError as error:
        raise SystemExit(f"SAHRA_PROXIES must list addresses or networks: {error}.") from None


def lan_address() -> str | None:
    """Connecting a datagram socket sends nothing. It only asks which address the route uses."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(SOMEWHERE_ELSE)
            return probe.getsockname()[0]
    except OSError:
        return address_without_a_router()


def address_without_a_router() -> str | None:
    try:
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
    except OSError:
        return None
    return next((address for address in addresses if not ip_address(address).is_loopback), None)
