"""Libraries that hyperplex does not require."""

import importlib
from typing import Any


def optional(library: str) -> Any:
    """The library, or an error that says how to install it."""
    try:
        return importlib.import_module(library)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"this needs {library}: pip install {library}", name=library) from error
