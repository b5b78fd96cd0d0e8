"""Which wheels a cell installs, and from where."""

from imagegen.net.addresses import PYTORCH_INDEXES
from imagegen.table.model import Wheel
from imagegen.table.recipe import Recipe


def wheel_index(wheel: Wheel) -> str:
    return f"{PYTORCH_INDEXES}/{wheel.folder}"


def wheel_versions(recipe: Recipe) -> dict[str, str]:
    """Nothing for a fork, which PyTorch's index does not have: that image is for building it."""
    wheel = recipe.wheel
    if not wheel or recipe.values.get("torch_source", "upstream") != "upstream":
        return {}
    versions = {"torch": wheel.torch, "torchvision": wheel.torchvision, "torchaudio": wheel.torchaudio}
    return {name: version for name, version in versions.items() if version}
