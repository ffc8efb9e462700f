"""What the tests share: the reference data, the command, Ctrl-C, and how to do without things.

A test that lacks something skips itself and is listed by name. When GRIDWISE_REQUIRE_ALL is set,
any skip is a failure, `pytest.importorskip` included, and the tests marked `slow` run too.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import gridwise

CHECKOUT = Path(__file__).resolve().parents[2]
REQUIRE_ALL = "GRIDWISE_REQUIRE_ALL" in os.environ

# Child processes must find the same package, wherever they start.
if "PYTHONPATH" in os.environ:
    folders = os.environ["PYTHONPATH"].split(os.pathsep)
    os.environ["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, folders))


@pytest.fixture(scope="session")
def checkout():
    """The root of the checkout."""
    return CHECKOUT


@pytest.fixture(scope="session")
def data():
    """`data("movingai")` is that file or folder of the reference data, or skips the test."""

    def find(relative):
        path = CHECKOUT / os.environ.get("GRIDWISE_DATA", "../shared") / relative
        if not path.exists():
            pytest.skip(f"no `{relative}` in GRIDWISE_DATA")
        return path.resolve()

    return find


@pytest.fixture(scope="session")
def command():
    """`command("grid", "show", file)` is what the command answers with `--json`."""

    def run(*arguments):
        line = [sys.executable, "-m", gridwise.__name__, *map(str, arguments), "--json"]
        done = subprocess.run(line, capture_output=True, text=True, timeout=120)
        assert done.returncode in (0, 1, 3), done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def interrupt():
    """`interrupt(call)` presses Ctrl-C during `call`, which must be all but endless, and stop.

    The key is pressed by another Python thread, so it also shows that the call lets go of the GIL.
    """

    def run(call, after=0.3):
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        key = threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT))
        key.start()
        try:
            with pytest.raises(KeyboardInterrupt):
                call()
        finally:
            key.cancel()
            key.join()
            signal.signal(signal.SIGINT, previous)

    return run


def pytest_collection_modifyitems(config, items):
    if not REQUIRE_ALL and not config.option.markexpr:
        slow = [item for item in items if item.get_closest_marker("slow")]
        items[:] = [item for item in items if item not in slow]
        config.hook.pytest_deselected(items=slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return forbid_skip((yield))


def forbid_skip(report):
    if REQUIRE_ALL and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"{report.nodeid} may not be skipped: {skip_reason(report)}"
    return report


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("skipped", []):
        terminalreporter.write_line(f"SKIPPED {report.nodeid}: {skip_reason(report)}")


def skip_reason(report):
    return report.longrepr[2].removeprefix("Skipped: ")
