"""The package managers that a check models, and the servers behind them."""

from imagegen.check.sources import Sources
from imagegen.managers.apt.archive.contents import Contents
from imagegen.managers.apt.manager import Apt
from imagegen.managers.apt.servers import Repositories
from imagegen.managers.python.manager import Pip
from imagegen.net.network import Network
from imagegen.shell.interface import Outside
from imagegen.shell.programs.downloads import Downloads


def outside_of(sources: Sources, network: Network) -> Outside:
    return Outside(
        managers=(Apt(), Pip()),
        services={Downloads: sources, Repositories: sources, Contents: sources.contents, Network: network},
    )
