"""Fixtures for every test: isolation from the user's machine, loopback servers, and real Docker."""

import os
import signal

import pytest

from tests.rig.engine import running_engine, running_registry
from tests.rig.images import Layer
from tests.rig.registry import Registry
from tests.rig.server import Server
from tests.rig.tools import debian_tar
from tests.rig.whole_world import WholeWorld
from tests.rig.world import World
from tests.table.refresh import refreshed_table, table_before_refresh

__all__ = ["refreshed_table", "table_before_refresh"]


_REAL_FIXTURES = {"debian_root", "whole_world", "session_engine", "real_registry", "real"}


def pytest_configure():
    # A run in the background ignores Ctrl-C, and so would the programs to which tests send it.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _REAL_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.real)


def _forbid_skip(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("IMAGEGEN_NO_SKIPS") == "1":
        report.outcome, report.longrepr = "failed", f"IMAGEGEN_NO_SKIPS is set: {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No test sees the user's cache, Docker engine or Docker login, or sends loopback to a proxy."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("IMAGEGEN_CACHE_DIR", str(home / "cache"))
    monkeypatch.setenv("DOCKER_CONFIG", str(home / "docker"))
    monkeypatch.setenv("DOCKER_HOST", f"unix://{home}/no-engine")
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")


@pytest.fixture(scope="module")
def cache_of_the_module(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def shared_cache(cache_of_the_module, isolated, monkeypatch):
    """Real roots and Debian's indexes are read once for all the tests of a file."""
    monkeypatch.setenv("IMAGEGEN_CACHE_DIR", str(cache_of_the_module))


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def registry():
    with Registry() as running:
        yield running


@pytest.fixture(scope="session")
def world():
    with World() as running:
        yield running


@pytest.fixture(scope="session")
def debian_root():
    return Layer(debian_tar().read_bytes(), "ADD rootfs.tar /")


@pytest.fixture(scope="session")
def real_world(debian_root):
    with World(root=debian_root) as running:
        yield running


@pytest.fixture(scope="session")
def whole_world():
    with WholeWorld() as running:
        yield running


@pytest.fixture(scope="session")
def session_engine():
    with running_engine() as running:
        yield running


@pytest.fixture
def engine(session_engine, isolated, monkeypatch):
    for name, value in session_engine.environment.items():
        monkeypatch.setenv(name, value)
    return session_engine


@pytest.fixture(scope="session")
def real_registry():
    with running_registry() as host:
        yield host


@pytest.fixture
def impatient(monkeypatch):
    """The usual retries, with next to no pause between them."""
    monkeypatch.setattr("imagegen.net.http.PAUSES", (0.01, 0.01, 0.01))
    monkeypatch.setattr("imagegen.managers.apt.archive.update.SYNC_PAUSES", (0, 0.01, 0.01))
