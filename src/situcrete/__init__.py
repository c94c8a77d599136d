"""Strength and stiffness of concrete in place, from non-destructive tests and a few cores."""

from importlib.util import find_spec
from typing import Any

from situcrete.core.version import __version__ as __version__


def __getattr__(name: str) -> Any:
    """The public names are gathered on first use, so that `import situcrete` is quick."""
    if name == "InputError":  # it needs no job
        from situcrete.core.errors import InputError

        return InputError
    # `from situcrete import survey` asks here first, and a package may be half imported.
    if name == "__all__" or not (name.startswith("_") or find_spec(f"situcrete.{name}")):
        from situcrete.commands import packages

        if name == "__all__":
            return ["InputError", "__version__", *(own for package in packages() for own in package.__all__)]
        for package in packages():
            if name in package.__all__:
                return getattr(package, name)
    raise AttributeError(f"module 'situcrete' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__getattr__("__all__"))
