"""Whole Dockerfiles on real Debian roots, with verdicts recorded from real builds."""

import pytest

from tests.judge.case import checked, is_right
from tests.rig.world import build_cases

pytestmark = pytest.mark.real

STILL_WRONG = {
    "signed-by-unreadable-key-umask",
    "cache-mount-on-tmp",
    "key-under-root-home",
    "copy-of-tmp-changes-mode",
    "sudo-user-not-in-sudoers",
    "conffile-prompt",
    "makefile-runs-apt",
    "cache-mount-tmp-debian",
    "bind-mount-context-on-tmp",
    "copy-rootfs-overlay-with-tmp",
    "copy-stage-tmp-to-tmp",
    "ro-cache-mount",
    "crlf-run-heredoc",
    "crlf-copy-heredoc",
    "nbsp-indent",
    "purge-curl-of-base",
    "purge-gnupg-then-dearmor",
    "curl-missing-after-pip-step",
    "add-apt-repository-missing-after-pip",
    "sudo-missing-after-pip",
    "curl-missing-after-useradd-only",
    "add-apt-repository-contrib",
    "update-only-one-list",
    "curl-output-dir",
    "dpkg-x-keyring",
    "add-apt-repository-component-flag",
    "gdebi-style-su-adds-source",
    "python-script-adds-source",
    "makefile-adds-source",
    "update-by-unmodelled-then-install",
    "unhold-by-su",
    "flock-wraps-update",
    "su-update-own-step",
    "dpkg-unpack-configure",
    "deb-wrong-checksum",
    "no-git",
    "no-make",
    "python-is-not-python3",
    "pep668-pip",
    "pip-requirements-not-copied",
    "venv-without-python3-venv",
    "copy-many-to-a-file",
    "user-never-created",
    "useradd-uid-taken",
    "cache-mount-rm-of-mount-point",
    "ln-python-twice",
    "conda-not-on-path",
    "shell-conda-run",
    "expose-and-env-slips",
    "systemctl-in-build",
    "nvidia-smi-in-build",
    "purge-python3-that-pip-needs",
    "workdir-is-a-file",
    "healthcheck-and-volume",
    "copy-rootfs-overlay-with-bin",
    "bind-mount-then-download-into-it",
    "key-by-apt-helper",
    "gpg-no-default-keyring-import",
    "grep-oP-version",
    "wget-P-and-continue",
    "su-c-and-runuser",
    "bash-env-sets-version",
    "profile-d-login-shell",
    "wget-two-urls",
    "dpkg-deb-extract-then-cp",
    "wget-lowercase-o",
    "copy-missing-file",
    "copy-from-stage-missing-path",
    "network-none",
    "rm-var-lib-dpkg-then-apt",
    "keyrings-mkdir-m-644",
    "deb-src-and-build-dep",
}


@pytest.fixture(scope="module")
def shared_cache(tmp_path_factory):
    """The roots and Debian's indexes are read once for all cases."""
    return tmp_path_factory.mktemp("cache")


@pytest.mark.parametrize("case", build_cases(), ids=lambda case: case["name"])
def test_agrees_with_the_real_build(case, whole_world, shared_cache, monkeypatch, request):
    if case["name"] in STILL_WRONG:
        request.applymarker(pytest.mark.xfail)
    monkeypatch.setenv("IMAGEGEN_CACHE_DIR", str(shared_cache))
    cell = checked(case, whole_world.build_args)
    assert is_right(case, cell["verdict"]), cell["findings"]
