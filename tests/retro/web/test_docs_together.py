"""docs/together.md against the server: its commands, its limits, and its proxy in a real nginx."""

import json
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from retro.web.server import limits
from tests.retro.cli.archives import scenario
from tests.retro.web.support import LAPTOP, PATIENCE
from tests.retro.web.test_host_page import choose_files, link, make, press, row
from tests.support import ROOT
from tests.test_docs_commands import COMMANDS

PAGE = (ROOT / "docs" / "together.md").read_text("utf-8")
ONE_SERVER, SITE, TWO_SERVERS = re.findall(r"```nginx\n(.*?)```", PAGE, re.DOTALL)
SELF_SIGNED = LAPTOP | {"ignore_https_errors": True}
NAME = "games.localhost"
"""Chromium finds this name on loopback, and the server knows it only by `--url`."""


def test_the_page_has_every_limit():
    table = PAGE.partition("## Limits")[2].partition("\n## ")[0]
    listed = [int(number.replace(",", "")) for number in re.findall(r"\| ([\d,]+) \|", table)]
    real = {name: value for name, value in vars(limits).items() if name.isupper()}
    real["UPLOAD_BYTES"] //= 2**20
    assert sorted(listed) == sorted(real.values())


@pytest.mark.long
@pytest.mark.parametrize("line", [line for line in COMMANDS if re.match("(retro|make) serve", line)])
def test_a_command_serves(line, serve):
    """It listens on a free port of loopback, whatever the line says."""
    if line.startswith("make"):
        assert "\t$(BIN)/retro serve $(ARGS)\n" in (ROOT / "Makefile").read_text("utf-8")
        line = "retro serve " + line.partition("ARGS=")[2].strip('"')
    arguments = shlex.split(line.replace("0.0.0.0", "127.0.0.1"))[2:]
    server = serve(*arguments)
    assert server.host.startswith(arguments[-1] if "--url" in arguments else "http://127.0.0.1:")
    assert len(server.seats) == line.count("human")


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@pytest.fixture
def start():
    """`start(*command)` starts a process, which ends with the test."""
    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE))
            stack.callback(process.terminate)
            return process

        yield start


@pytest.fixture
def proxy(start, tmp_path):
    """`proxy(upstream, prefix)` starts nginx and the servers that `upstream` names, and returns the host's link."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not nginx or not shutil.which("openssl"):
        pytest.skip("nginx or openssl is not installed")
    request = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -keyout privkey.pem -out fullchain.pem"
    subprocess.run(request.split(), cwd=tmp_path, check=True, capture_output=True)

    def run(upstream, prefix):
        shown_ports = re.findall(r"127\.0\.0\.1:\d+", upstream)
        public, *ports = free_ports(1 + len(shown_ports))
        changes = {shown: f"127.0.0.1:{port}" for shown, port in zip(shown_ports, ports, strict=True)}
        changes |= {"listen 443": f"listen 127.0.0.1:{public}", "games.example.org": NAME}
        changes |= {"/etc/ssl/games": str(tmp_path), "location /": f"location {prefix}"}
        blocks = re.sub("|".join(map(re.escape, changes)), lambda found: changes[found[0]], upstream + SITE)
        # With no workers it stays the test's user, and so can write to the test's folder.
        folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        log = "log_format routes '$request_uri $upstream_addr'; access_log access.log routes;"
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {folders} {log} {blocks} }}"
        )
        start(nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr")
        url = f"https://{NAME}:{public}{prefix}"
        servers = [start(sys.executable, "-m", "retro", "serve", "--json", "--url", url, "--port", n) for n in ports]
        (host,) = {json.loads(server.stdout.readline())["host"] for server in servers}
        deadline = time.monotonic() + PATIENCE
        while not (tmp_path / "nginx.pid").exists():
            assert time.monotonic() < deadline, "nginx did not start"
            time.sleep(0.05)
        return host

    return run


@pytest.mark.long
def test_a_table_is_made_of_large_files_and_played_through_the_proxy(proxy, visit, tmp_path):
    host = proxy(ONE_SERVER, "/")
    page = visit(host, SELF_SIGNED).page
    choose_files(page, scenario() | {"PADDING.BIN": bytes(limits.UPLOAD_BYTES - 2**18)})
    seat = link(row(make(page), 0))
    assert page.get_by_text("These links work on this computer only").is_hidden()
    tab = visit(seat, SELF_SIGNED)
    tab.wait_for("Packed")
    tab.key("F1")
    log = (tmp_path / "access.log").read_text()
    assert "/host/tables" in log
    assert [key for key in (host.partition("#")[2], seat.partition("#")[2]) if key in log] == []


@pytest.mark.long
def test_two_servers_share_the_tables_under_a_prefix(proxy, visit, tmp_path):
    def servers_of_tables():
        return set(re.findall(r"^/retro/table/(\w+)/\S* (\S+)", (tmp_path / "access.log").read_text(), re.MULTILINE))

    page = visit(proxy(TWO_SERVERS, "/retro/"), SELF_SIGNED).page
    while len({server for _, server in servers_of_tables()}) < 2:
        assert page.get_by_role("article").count() < 25, "one server gets every table"
        seat = row(make(page), 0)
        tab = visit(link(seat), SELF_SIGNED)
        tab.wait_until(lambda tab=tab: tab.size, "a picture")
        press(seat, "Renew link")
        press(page.get_by_role("dialog"), "Renew")
        tab.page.get_by_text("It may have been renewed").first.wait_for()
        tab.page.close()
    assert len(servers_of_tables()) == page.get_by_role("article").count()
