"""The real command: its address, its port, its folder and its end."""

import os
import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

APP = [sys.executable, "-m", "situcrete", "app", "--no-browser"]


@pytest.fixture
def start_app():
    """Start the command, and give its process and a connection to the address that it prints."""
    started = []

    def start(*words, **environment):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [*APP, *words], encoding="utf-8", errors="replace", env=os.environ | environment, **pipes
        )
        started.append(process)
        port = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
        return process, port and HTTPConnection("127.0.0.1", int(port[1]), timeout=60)

    yield start
    for process in started:
        process.terminate()
        process.communicate(timeout=20)


def post(connection, address, fields):
    connection.request("POST", address, fields, {"Content-Type": "application/x-www-form-urlencoded"})


def redirection(connection):
    with connection.getresponse() as answer:
        assert (answer.status, answer.headers["Server"], bool(answer.read())) == (303, "waitress", True)
        return answer.headers["Location"]


def start_a_site(connection):
    post(connection, "/", "kind=site&name=Viaduct")
    return redirection(connection)


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a variable move the user's own folder")
def test_work_outlasts_a_kill_in_the_users_own_folder_and_at_the_same_address(start_app, tmp_path):
    places = {"XDG_DATA_HOME": str(tmp_path / "data"), "TMPDIR": str(tmp_path)}
    process, first = start_app(**places)
    details = f"{start_a_site(first)}/project/details"
    for number in range(10):
        post(first, details, f"do=rename&name=Viaduct+{number}")
        redirection(first)
    post(first, details, "do=rename&name=Viaduct+10")  # this change is in hand at the kill
    process.kill()
    process.wait(20)
    left_by_the_kill = set(tmp_path.iterdir())

    process, second = start_app(**places)
    second.request("GET", "/")
    assert re.search(b">Viaduct (9|10)<", second.getresponse().read()) and second.port == first.port
    process.send_signal(signal.SIGINT)
    assert process.wait(20) == 0 and "Traceback" not in process.stderr.read()
    assert set(tmp_path.iterdir()) == left_by_the_kill


def test_a_busy_port_is_a_clear_error(start_app, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process, _ = start_app("--port", str(port), "--folder", tmp_path)
        assert process.wait(20) == 2
    assert process.stderr.read().startswith(f"Error: Port {port} is in use")


def test_with_a_folder_nothing_is_written_elsewhere(start_app, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    process, connection = start_app(
        "--folder", tmp_path / "jobs", TMPDIR=str(elsewhere), XDG_DATA_HOME=str(elsewhere)
    )
    start_a_site(connection)
    assert not list(elsewhere.iterdir())
    process.terminate()
    process.wait(20)
    assert [path.name for path in (tmp_path / "jobs").glob("[!.]*")] == ["projects.sqlite"]
