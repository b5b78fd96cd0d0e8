"""Random commands that make sense on a given system, and some that nearly do."""

from random import Random

from tests.managers.apt.differential.scenario import Scenario

_VERBS = {
    "install": 76,
    "remove": 7,
    "purge": 3,
    "upgrade": 4,
    "dist-upgrade": 5,
    "autoremove": 3,
    "reinstall": 2,
}
_FLAGS = {
    "--no-install-recommends": 0.4,
    "--allow-downgrades": 0.25,
    "--allow-change-held-packages": 0.2,
    "--no-upgrade": 0.06,
    "--only-upgrade": 0.02,
    "--ignore-hold": 0.03,
    "--auto-remove": 0.04,
    "--no-remove": 0.02,
    "-f": 0.03,
}


class Commands:
    def __init__(self, scenario: Scenario, rng: Random) -> None:
        self._rng = rng
        self._system = scenario.system()
        self._suites = [repository.suite for repository in scenario.repositories]
        self._names = sorted(self._system.names())
        self._virtual = sorted(self._system.catalog.mentioned_names - self._system.names()) or self._names
        self._installed = sorted(self._system.dpkg.installed) or self._names

    def next(self) -> tuple[list[str], str | None]:
        """The argv, and what stdin holds."""
        rng = self._rng
        verb = rng.choices(list(_VERBS), list(_VERBS.values()))[0]
        flags = [flag for flag, chance in _FLAGS.items() if rng.random() < chance]
        flags += ["-t", rng.choice(self._suites)] if rng.random() < 0.05 else []
        flags += ["--with-new-pkgs"] if verb == "upgrade" and rng.random() < 0.3 else []
        says_yes = rng.random() < 0.92
        words = []
        if verb == "install":
            words = [word for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 4])) for word in self._words()]
        elif verb in ("remove", "purge", "reinstall"):
            words = [
                rng.choice(rng.choice([self._installed] * 5 + [self._names]))
                for _ in range(rng.randint(1, 2))
            ]
        stdin = None if says_yes else rng.choice([None, None, "y\n", "n\n", "\n"])
        return ["apt-get", verb, *["-y"] * says_yes, *flags, *words], stdin

    def _words(self) -> list[str]:
        rng, roll = self._rng, self._rng.random()
        name = rng.choice(self._installed if rng.random() < 0.2 else self._names)
        if not (nodes := self._system.nodes(name)):
            return [name]
        node = rng.choice(nodes)
        if roll < 0.56:
            foreign = self._system.foreign_architectures
            return [f"{name}:{foreign[0]}" if foreign and rng.random() < 0.4 else name]
        if roll < 0.70:
            return [f"{name}={node.version}"]
        if roll < 0.78:
            tied = [c[0] for c in node.depends if c[0].operator == "=" and ":" not in c[0].name]
            return [f"{name}={node.version}", *(f"{r.name}={r.version}" for r in tied[:4])]
        if roll < 0.84:
            related = [*node.excludes, *(relation for clause in node.depends for relation in clause[1:])]
            real = [r.name for r in related if self._system.candidate(r.name)]
            return [name, rng.choice(real or self._names)]
        cut = rng.randint(1, len(node.version))
        stem = name[: max(len(name) - 2, 3)]
        rare = [
            *(
                f"{name}={node.version[:cut]}*",
                f"{name}={node.version[:cut]}*",
                f"{name}=*{node.version[cut:]}",
            ),
            *(
                f"{name}={node.version}9",
                f"{name}/{rng.choice(self._suites)}",
                f"{name}/{rng.choice(self._suites)}",
            ),
            *(f"{rng.choice(self._installed)}-", f"{rng.choice(self._installed)}-", f"{name}+", f"{name}x"),
            *(
                rng.choice(self._virtual),
                rng.choice(self._virtual),
                f"{name[:-1]}.",
                f"{stem}*",
                f"^{stem}.*$",
            ),
            f"{stem}*={node.version}",
        ]
        return [rng.choice(rare)]
