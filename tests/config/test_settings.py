"""What a public server gets."""

import httpx
import pytest
from django.urls import reverse

from config.bodies import MAX_ADMIN_FORM_BYTES, MAX_BODY_BYTES, MAX_UPLOAD_BYTES
from tests.server import Server, free_port

PUBLIC = {"SAHRA_PUBLIC_URL": "https://sahra.example", "SAHRA_PROXIES": "127.0.0.1"}


def test_the_deployment_checks_find_nothing(tmp_path):
    report = Server(tmp_path, **PUBLIC).manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in report


@pytest.mark.parametrize("proxies", ["", "*"])
def test_https_needs_its_proxy_named(tmp_path, proxies):
    server = Server(tmp_path, **PUBLIC | {"SAHRA_PROXIES": proxies})
    done = server.try_to("serve", "--port", free_port())
    assert (done.returncode, "SAHRA_PROXIES" in done.stderr) == (1, True)


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/admin/login/", "/t/NOSUCH/"])
def test_no_page_may_run_inline_script_or_eval(client, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert ("script-src 'self'" in policy, "unsafe" in policy) == (True, False)


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/", MAX_BODY_BYTES),
        ("/admin/login/", MAX_ADMIN_FORM_BYTES),
        ("/admin/decks/pack/import/", MAX_UPLOAD_BYTES),
    ],
)
def test_an_oversized_body_is_refused_even_with_no_length_given(server, path, limit):
    chunks = (b"x" * 2**16 for _ in range(limit // 2**16 + 2))
    reply = httpx.post(server.url + path, content=chunks, trust_env=False, timeout=60)
    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")


@pytest.mark.parametrize(("public", "has_mail"), [({}, False), (PUBLIC, True)])
def test_mail_needs_a_public_address_for_its_links(tmp_path, public, has_mail):
    server = Server(tmp_path, EMAIL_URL="consolemail://", **public)
    assert f"HAS_MAIL = {has_mail}" in server.manage("diffsettings")


def test_the_import_page_takes_a_larger_body_than_the_rest_of_the_admin(server):
    body, url = b"x" * (MAX_ADMIN_FORM_BYTES + 1), server.url + reverse("admin:decks_pack_import")
    assert httpx.post(url, content=body, trust_env=False, timeout=60).status_code == 403
