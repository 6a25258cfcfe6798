"""What a public server gets."""

import pytest

from tests.server import Server, free_port

PUBLIC = {"SAHRA_PUBLIC_URL": "https://sahra.example", "SAHRA_PROXIES": "127.0.0.1"}


def test_the_deployment_checks_find_nothing(tmp_path):
    report = Server(tmp_path, **PUBLIC).manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (2 silenced)" in report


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


@pytest.mark.parametrize(("public", "has_mail"), [({}, False), (PUBLIC, True)])
def test_mail_needs_a_public_address_for_its_links(tmp_path, public, has_mail):
    server = Server(tmp_path, EMAIL_URL="consolemail://", **public)
    assert f"HAS_MAIL = {has_mail}" in server.manage("diffsettings")


@pytest.mark.parametrize(("secure", "scheme"), [(False, "ws"), (True, "wss")])
def test_the_policy_names_the_sockets_address(client, secure, scheme):
    reply = client.get("/api/v1/docs/", secure=secure, headers={"Host": "localhost:8123"})
    assert (
        f"connect-src 'self' {scheme}://localhost:8123;" in reply["Content-Security-Policy"] + ";"
    )


def setting(tmp_path, name, **environment):
    code = f"from django.conf import settings; print(settings.{name})"
    done = Server(tmp_path, **environment).try_to("shell", "-v0", "-c", code)
    return (done.stdout or done.stderr).strip()


def test_a_public_address_with_a_path_is_refused(tmp_path):
    said = setting(tmp_path, "PUBLIC_URL", SAHRA_PUBLIC_URL="http://sahra.example/games")
    assert said == "SAHRA_PUBLIC_URL must look like https://name.example, with no path."


def test_a_key_that_starts_with_a_dollar_is_used_but_never_in_place_of_the_one_in_use(tmp_path):
    assert setting(tmp_path, "SECRET_KEY", SAHRA_SECRET_KEY="$ahra") == "$ahra"
    (tmp_path / "secret_key").write_text("made while the other was ignored")
    assert "Unset that variable" in setting(tmp_path, "SECRET_KEY", SAHRA_SECRET_KEY="$ahra")
