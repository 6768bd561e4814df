"""Names that a package offers at once, but loads only when they are first used."""

from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_names(package: str, homes: Mapping[str, str]) -> Callable[[str], object]:
    """A package's `__getattr__`. `homes` gives the module that holds, or is, each name."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"{package} has no {name!r}")
        module = import_module(homes[name])
        return module if module.__name__ == f"{package}.{name}" else getattr(module, name)

    return find
