"""Where a link that is meant for somebody else should lead."""

from ipaddress import ip_address

from django.conf import settings
from django.http.request import split_domain_port


def public_url() -> str:
    """Empty if the server knows of no such address. Under `--lan` it follows the network."""
    return settings.PUBLIC_URL or settings.FIND_LAN_URL()


def reachable_url(scheme: str | None, host: str) -> str | None:
    """The public address, or else the caller's, unless only this machine can use that one."""
    is_local = is_loopback(split_domain_port(host)[0])
    return public_url() or (None if is_local else f"{scheme}://{host}")


def is_loopback(domain: str) -> bool:
    try:
        return ip_address(domain.strip("[]")).is_loopback
    except ValueError:
        return domain == "localhost" or domain.endswith(".localhost")
