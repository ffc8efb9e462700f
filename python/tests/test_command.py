"""The `gridwise` command, when Python is its process."""

import json
import signal
import subprocess
import sys
import urllib.request

import pytest

MODULE = [sys.executable, "-m", "gridwise"]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix signals")


def default_signals():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def check_exit_codes(command, folder, env=None):
    (folder / "level.txt").write_text(".#.\n")
    find = [*command, "path", "find", "level.txt", "--json", "--from", "0,0", "--to"]
    found, cut_off, refused = (
        subprocess.run([*find, goal], cwd=folder, env=env, capture_output=True)
        for goal in ("0,0", "2,0", "9,9")
    )
    assert (found.returncode, cut_off.returncode, refused.returncode) == (0, 1, 2)
    assert json.loads(found.stdout)["path"] == [[0, 0]]
    assert b"off the 3x1 map" in refused.stderr and b"Traceback" not in refused.stderr


def check_studio(command, folder, env=None):
    """Starts the studio, reads its first page, stops it with Ctrl-C, and returns the page."""
    line = [*command, "studio", "--port", "0", "--no-open", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, cwd=folder, env=env, preexec_fn=default_signals, **pipes) as studio:
        try:
            url = json.loads(studio.stdout.readline())["url"]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(url, timeout=60).read()
            studio.send_signal(signal.SIGINT)
            assert studio.wait(60) == -signal.SIGINT
            assert b"Traceback" not in studio.stderr.read()
        finally:
            studio.kill()
    assert b"<title>" in page
    return page


def test_exit_codes(tmp_path):
    check_exit_codes(MODULE, tmp_path)


def test_the_studio_serves_and_stops_on_ctrl_c(tmp_path):
    check_studio(MODULE, tmp_path)


def test_the_command_does_not_wait_for_numpy():
    code = "import sys, gridwise.__main__; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
