#!/bin/sh
# Installs what the tests with real Docker need, on Debian and as root.
# Debian's packages go to the system. The rest goes to .tools/, where the tests look for it.
set -eu

tools=$(cd "$(dirname "$0")/../.." && pwd)/.tools
mkdir -p "$tools/bin"

missing=
for package in docker.io docker-registry mmdebstrap gpg gpg-agent; do
    dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
if [ -n "$missing" ] || [ -z "$(apt-get indextargets 'Label: Debian')" ]; then
    apt-get update -qq || echo "some apt sources did not answer; going on with the rest" >&2
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y $missing
fi

# Heredocs in a Dockerfile need a newer engine than bookworm's, and trixie's runs there unchanged.
if [ ! -x "$tools/bin/dockerd" ]; then
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir -p "$scratch/lists/partial"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$scratch/list"
    set -- -qq -o Dir::Etc::SourceList="$scratch/list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch" -o APT::Sandbox::User=root
    apt-get "$@" update
    (cd "$scratch" && apt-get "$@" download docker.io/trixie)
    dpkg-deb -x "$scratch"/docker.io_*.deb "$scratch/root"
    install "$scratch/root/usr/sbin/dockerd" "$tools/bin/dockerd"
fi

# The releases that tests/cases/python.yaml was recorded with.
for release in pip==23.0.1 pip==25.2 setuptools==75.8.0 wheel==0.45.1 uv==0.8.22; do
    ls "$tools/wheels/${release%==*}-${release#*==}-"*.whl >/dev/null 2>&1 ||
        python3 -m pip download --quiet --no-deps --dest "$tools/wheels" "$release"
done

for program in docker-buildx actionlint zizmor shellcheck; do
    if [ ! -x "$tools/bin/$program" ]; then
        micromamba create --quiet --yes --prefix "$tools/conda" --channel conda-forge \
            docker-buildx actionlint zizmor shellcheck
        ln -sf ../conda/bin/docker-buildx ../conda/bin/actionlint ../conda/bin/zizmor \
            ../conda/bin/shellcheck "$tools/bin/"
    fi
done
