"""Sources, preferences and apt.conf, each beside what real apt makes of the same text."""

import pytest

from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.config import parse_config
from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.managers.apt.formats.preferences import parse_preferences
from imagegen.managers.apt.formats.sources import parse_sources
from imagegen.managers.apt.formats.status import DpkgState
from tests.managers.apt.differential.scenario import Repository, Scenario, index_of

URI = "http://a.test/r"
STANZA = f"Types: deb\nURIs: {URI}\nSuites: s\nComponents: main\n"
ONE_LINE = [
    f"deb {URI} s main contrib # note\n\n  # deb {URI} t main",
    f"deb\t{URI}/  s\tmain\r\n",
    f"deb [arch=arm64,i386 trusted=yes] {URI} s main",
    f"deb [ arch=arm64 ] {URI} s main",
    f"deb [arch+=i386] {URI} s main",
    f"deb [arch-=amd64] {URI} s main",
    f"deb [] {URI} s main",
    f'deb "{URI}" "s" main',
    f"deb {URI} /",
    f"deb {URI} ./",
    f"deb-src {URI} s main",
    f"deb {URI}",
    f"deb {URI} s",
    f"deb {URI} / main",
    f"deb {URI}/ main",
    "deb a.test s main",
    f"DEB {URI} s main",
    f"-e deb {URI} s main",
    f'"deb {URI} s main"',
    f"\ufeffdeb {URI} s main",
    "<!DOCTYPE html>",
    f"deb [arch=amd64 {URI} s main",
    f"deb [arch=] {URI} s main",
    f"deb [trusted] {URI} s main",
    f"deb [arch=amd64, signed-by=/k.gpg] {URI} s main",
    f"deb [arch=amd64] [signed-by=/k.gpg] {URI} s main",
    f"deb[arch=amd64] {URI} s main",
    f"deb [arch=amd64]{URI} s main",
    f"deb [signed-by=k.gpg] {URI} s main",
    f"deb [signed-by=/a.gpg] {URI} /\ndeb [signed-by=/b.gpg] {URI}/ /",
    f"deb [signed-by=/a.gpg] {URI} /\ndeb [signed-by=/a.gpg] {URI} /",
    f"deb [signed-by=/a.gpg] {URI} /\ndeb {URI} /",
    f"deb {URI} /\ndeb [signed-by=/a.gpg] {URI} /",
    f"deb [signed-by=/a.gpg] {URI} /\ndeb [signed-by=/b.gpg] https://a.test/r /",
    f"deb [signed-by=/a.gpg] {URI} /\ndeb [signed-by=/b.gpg] {URI} ./",
    f"deb [signed-by=/a.gpg] {URI} s main\ndeb [signed-by=/b.gpg] {URI} t main",
    f"deb [signed-by=/a.gpg] {URI} s main\ndeb-src [signed-by=/b.gpg] {URI} s main",
    f"deb [trusted=yes] {URI} s main\ndeb {URI} s contrib",
    f"deb {URI} s main\ndeb [trusted=yes] {URI} s contrib",
    f"deb {URI} s main\ndeb [allow-insecure=yes] {URI} s contrib",
]
DEB822 = [
    STANZA,
    STANZA.lower(),
    STANZA.replace("\n", "\r\n"),
    f"# note\n{STANZA}# Enabled: no\n\n\n{STANZA.replace('Suites: s', 'Suites: t u')}",
    STANZA + "Enabled: no\n",
    STANZA + "Architectures: arm64 i386\nArchitectures-Remove: i386\n",
    STANZA
    + "Signed-By:\n -----BEGIN PGP PUBLIC KEY BLOCK-----\n .\n AAAA\n -----END PGP PUBLIC KEY BLOCK-----\n",
    STANZA.replace("Components: main\n", ""),
    STANZA.replace("Suites: s\n", ""),
    STANZA.replace("Types: deb\n", ""),
    STANZA.replace("deb", "rpm"),
    STANZA.replace("\n", "\\n"),
    STANZA.replace("\n", "\n  "),
    f"deb {URI} s main\n",
    "",
]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("a.list", text) for text in ONE_LINE),
        *(("a.sources", text) for text in DEB822),
        *(
            (name, "junk")
            for name in ("a.list.bak", "a", "a b.list", ".a.list", "a+b.list", "a:b.list", "a.LIST")
        ),
    ],
)
def test_sources(real, name, text):
    path = f"etc/apt/sources.list.d/{name}"
    system = real(Scenario(()))
    system.write(path, text)
    listed = system.run(
        ["apt-get", "indextargets", "--no-release-info", "--format", "$(URI)", "Identifier: Packages"]
    )
    try:
        entries = parse_sources({f"/{path}": text})
    except AptError as error:
        assert (listed.returncode, error.file) == (100, f"/{path}")
        return
    folders = set()
    for entry in (entry for entry in entries if entry.type == "deb"):
        folders |= {f"{entry.uri}/{entry.suite.lstrip('/')}"} if entry.is_flat else set()
        for architecture in entry.architectures_among(("amd64",)):
            folders |= {
                f"{entry.uri}/dists/{entry.suite}/{c}/binary-{architecture}/" for c in entry.components
            }
    fetched = {
        line for line in listed.stdout.splitlines() if line.startswith("http") and "binary-all" not in line
    }
    assert (listed.returncode, fetched) == (0, {f"{folder}Packages" for folder in folders}), listed.stdout


def test_a_conflict_names_both_places():
    files = {
        "/etc/apt/sources.list": f"\ndeb [signed-by=/a.gpg] {URI} /",
        "/etc/apt/sources.list.d/b.list": f"deb [signed-by=/b.gpg] {URI} /",
    }
    with pytest.raises(
        AptError, match=r"b\.list:1: .* /a\.gpg in /etc/apt/sources\.list:2, and /b\.gpg here"
    ):
        parse_sources(files)


def pin(package: str, what: str, priority: object = 600) -> str:
    return f"Package: {package}\nPin: {what}\nPin-Priority: {priority}\n"


PINS = [
    *(
        pin("*", f"release {what}")
        for what in ("o=AMD", "o=amd", "l=A*", "o=/^A/", "a=rocm", "n=rocm", "rocm")
    ),
    *(
        pin("*", f"release {what}")
        for what in ("o=AMD, a=other", "o=AMD,c=main", "o = AMD", 'o="AMD"', "x=y", "")
    ),
    *(pin("*", f"origin {what}") for what in ("amd.test", '"amd.test"', "*.test", "amd*", "AMD", '""')),
    *(
        pin(names, "version 1*")
        for names in ("a", "A", "b a", "b,a", "?", "/^a$/", "src:s", "a:amd64", "a:i386")
    ),
    *(
        pin("a", f"version {version}")
        for version in ("1", "1.0", "*.0", "1.*", "/^1/", "= 1.0", "*.*", "1.?*")
    ),
    *(
        pin("a", "version 1.0", priority)
        for priority in (0, "", "high", "600x", "+600", 99999, 32767, "never", 1)
    ),
    pin("*", "version 1.0"),
    pin("*", "release o=Ubuntu", "never"),
    pin("*", "release o=Ubuntu", -1) + "\n" + pin("a", "version 2.0"),
    pin("*", "release o=AMD", 100) + "\n" + pin("*", "origin amd.test"),
    pin("a", "version 1.0", 100) + "\n" + pin("a", "release o=AMD"),
    pin("a", "version 1.0") + pin("b", "version 1.0"),
    pin("a", "unknown 1.0"),
    pin("*", "release o=AMD").replace("\n", "\\n"),
    pin("*", "release o=AMD").replace("\n", "\r\n"),
    pin("*", "release o=AMD").replace("\n", " \n "),
    pin("*", "release o=AMD").lower(),
    "-e " + pin("*", "release o=AMD"),
    "# note\n\nExplanation: why\n" + pin("*", "release o=AMD"),
    "Explanation: alone\n\n" + pin("*", "release o=AMD"),
    "Package: a\n",
    "<html>\n",
]


@pytest.mark.parametrize("text", PINS)
def test_preferences(real, text):
    vendor = Repository(index_of(["a 1.0 ; Source: s"]), "AMD", "rocm")
    scenario = Scenario((Repository(index_of(["a 2.0"])), vendor), preferences=text)
    argv = ["apt-get", "install", "-y", "a"]
    assert scenario.predict(argv) == real(scenario).answer(argv)


def test_only_some_file_names_hold_pins():
    names = ["a", "b.pref", "c.txt", "cuda-ubuntu2204.pin", "d~"]
    pins = parse_preferences({f"/etc/apt/preferences.d/{name}": pin(name, "version 1") for name in names})
    assert [each.packages for each in pins] == [("a",), ("b.pref",)]


@pytest.mark.parametrize(
    "text",
    [
        'A::B "1";',
        "a::b 1;",
        'A { B "1"; };',
        'A\n{\n  B "1"\n}\nC "2";',
        'A::B "1"; A::B "two words";',
        'A::B "http://a.test/#x"; // A::B "2";\n# A::B "3";\n/* A::B\n"4"; */',
        'A::B "1";\n#clear A;\n',
        'A::B "1";\r\n',
        'A::B "";',
        'A::B "1";;',
        'A::B "1" "2";',
        "A::B=1;",
        'A::B = "1";',
        'A::B "1"',
        'A::B "1"\nC "2";',
        'A::B "1;',
        'A::B "1";\\nC "2";\\n',
        '{ A "1"; };',
        'A { B "1";',
        '-e A::B "1";',
    ],
)
def test_config(real, text):
    system = real(Scenario(()))
    system.write("etc/apt/apt.conf.d/99test", text)
    shown = system.run(["apt-config", "dump", "--no-empty", "--format", "%v", "A::B"])
    try:
        value = parse_config({"/etc/apt/apt.conf.d/99test": text}).get("A::B")
    except AptError:
        assert shown.returncode == 100
    else:
        assert (shown.returncode, shown.stdout) == (0, value)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_index_is_read_whatever_its_layout(line_end):
    text = (
        "package: a\nVersion: 1\nDescription: x\n Package: no\n\n\n\n"
        "Version: 2\nProvides: v (= 1),\n w\nPackage:a \n\nPackage: b\nDepends: c:any (>= 1) | d\nVersion: 3"
    )
    index = PackageIndex(text.replace("\n", line_end).encode())
    assert sorted(index.names()) == ["a", "b"]
    assert [package.version for package in index.find("a") + index.find("b")] == ["1", "2", "3"]
    assert index.providers("w") == index.providers("v") == index.find("a")[1:]
    assert index.first_mention("c") < index.first_mention("d")
    assert index.first_mention("no") is None


def test_a_status_survives_being_written_and_read():
    text = (
        "Package: dpkg\nStatus: hold ok installed\nArchitecture: arm64\nVersion: 1\nConffiles:\n /a 0\n\n"
        "Package: a\nStatus: install ok unpacked\nArchitecture: armhf\nVersion: 2\n\n"
        "Package: gone\nStatus: deinstall ok config-files\nArchitecture: arm64\nVersion: 3\n"
    )
    for state in (DpkgState.parse(text), DpkgState.parse(DpkgState.parse(text).to_status_text())):
        assert {key: package.version for key, package in state.installed.items()} == {
            "dpkg": "1",
            "a:armhf": "2",
        }
        assert (state.holds, state.unconfigured) == ({"dpkg"}, {"a:armhf"})
