"""With no setting, the owner's account is let in and nobody else."""

import contextlib
import http.client
import os
import select
import shutil
import socket
import subprocess
import sys

import pytest

from hermes_ui.access import peer
from hermes_ui.http.connections import MAX_PROVEN, MAX_UNPROVEN
from tests.support import wait_for
from tests.support.access import PASSWORD, code_of, sign_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux names a connection's account")


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_the_owner_is_let_in(local, address):
    if ":" in address and "::1" not in local.get("/api/access")["listening"]:
        pytest.skip("this machine has no IPv6")
    with contextlib.closing(http.client.HTTPConnection(address, local.port)) as connection:
        connection.request("GET", "/api/settings", headers={"Host": "localhost"})
        assert connection.getresponse().status == 200


def test_only_loopback_and_its_names(local):
    assert set(local.get("/api/access")["listening"]) <= {"127.0.0.1", "::1"}
    for host in ("localhost", "LOCALHOST.:80", "[::1]:3333"):
        local.get("/health", headers={"Host": host})
    for host in (
        "",
        "localhost.elsewhere.test",
        "127.0.0.1.elsewhere.test",
        "x@localhost",
        "localhost:1:2",
        "127.0.0.5",
    ):
        local.get("/health", headers={"Host": host}, status=403)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can act as another account")
def test_another_account_must_sign_in(local):
    script = (
        "import http.client, encodings.idna, os, sys; os.setuid(4321); "
        f"c = http.client.HTTPConnection('127.0.0.1', {local.port}); "
        "c.request('GET', '/api/settings', headers={'Cookie': sys.argv[1]}); print(c.getresponse().status)"
    )
    for cookie, status in (("a=b", 401), (sign_in(local).headers["Cookie"], 200)):
        assert int(subprocess.check_output([sys.executable, "-c", script, cookie])) == status


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-Proto", "X-Real-IP", "Via", "Tailscale-User-Login"])
def test_a_forwarded_request_gains_nothing_from_its_connection(local, header):
    with contextlib.closing(local.connect()) as connection:
        for headers, status in (({}, 200), ({header: "127.0.0.1"}, 401)):
            connection.request("GET", "/api/settings", headers=headers)
            with connection.getresponse() as reply:
                assert reply.read() and reply.status == status


def test_only_a_live_socket_with_the_whole_address_pair_counts():
    def account(local="0100007F:1388", remote="0100007F:0D05", state="01", inode="77"):
        row = f"0: {local} {remote} {state} 00000000:00000000 00:00000000 00000000 1000 0 {inode} 1 0 20 4 30 10 -1"
        return peer.account_in([row], ("127.0.0.1", 5000), ("127.0.0.1", 3333))

    assert account() == 1000
    assert account(inode="0") is account(state="06") is None
    assert account(local="0200007F:1388") is account(remote="0100007F:0D06") is None
    assert account(local="0100007F:0D05", remote="0100007F:1388") is None


def test_a_post_from_another_port_of_the_same_host_is_refused(local):
    for port, status in ((local.port, 200), (local.port + 1, 403)):
        local.patch("/api/settings", {}, status=status, headers={"Origin": f"http://127.0.0.1:{port}"})


@pytest.mark.parametrize(
    ("flags", "words"), [((), "--port"), (("--allow-host", "*"), "not a host name"), (("--host", "a b"), "--host")]
)
def test_a_port_in_use_or_a_bad_name_gets_one_line(local, tmp_path, flags, words):
    command = local.command("--no-open", "--port", str(local.port), *flags)
    done = subprocess.run(command, env={**local.env, "HERMES_HOME": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert words in done.stderr


@pytest.mark.parametrize("variables", [{}, {"WSL_DISTRO_NAME": "Debian"}, {"HERMES_UI_PASSWORD": PASSWORD}], ids=str)
def test_the_browser_opens_by_link_unless_the_os_vouches(local, tmp_path, variables):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!{shutil.which("sh")}\necho "$1$HERMES_UI_PASSWORD" > "{opened}"\n')
    browser.chmod(0o700)
    local.stop()
    environment = {**local.env, **variables, "BROWSER": str(browser)}
    local.process = subprocess.Popen(local.command("--port", str(local.port)), env=environment, stdout=subprocess.PIPE)
    url = wait_for(lambda: opened.exists() and opened.read_text().strip())
    if variables:
        assert url.startswith(f"{local.url}/#/pair/")
        sign_in(local, code=code_of(url))
    else:
        assert url == local.url
    local.stop()
    with local.process.stdout as output:
        assert b"#/pair" not in output.read()


def test_stalled_strangers_and_countless_streams_do_not_starve_the_owner(local):
    stalls = [
        b"",
        b"GET / HTTP/1.1\r\nHo",
        b"POST /api/login HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{",
    ]
    with contextlib.ExitStack() as stack:
        stream = stack.enter_context(local.stream())
        crowd = select.poll()
        for stall in stalls * (MAX_UNPROVEN + 10):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", local.port)))
            connection.sendall(stall)
            crowd.register(connection, select.POLLIN)
        wait_for(lambda: len(crowd.poll(0)) >= 2 * MAX_UNPROVEN + 30, timeout=20)
        local.patch("/api/settings", {})
        stream.until("changed", topic="settings")
        for _ in range(MAX_PROVEN + 5):
            stack.enter_context(local.stream())
        assert local.get("/api/access")["remote"] is False


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can act as another account")
def test_the_kernel_names_the_account_of_an_open_connection_and_of_no_other():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        os.seteuid(4321)
        try:
            client = socket.socket()  # Nothing more: that account may not be able to import Python's own modules.
        finally:
            os.seteuid(0)
        client.connect(listener.getsockname())
        with client, listener.accept()[0] as accepted:
            ends = accepted.getpeername(), accepted.getsockname()
            assert peer.account_asked(*ends) == 4321
            assert peer.account_asked(listener.getsockname(), listener.getsockname()) is None
            client.close()
            assert peer.account_asked(*ends) is None
