"""What every call shares: its keyword options, and the display of its progress and notes."""

from __future__ import annotations

import functools
import inspect
import json
import math
import operator
import os
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from hyperplex import _native

P = ParamSpec("P")
T = TypeVar("T")

_EVERYWHERE: dict[str, tuple[object, str]] = {
    "seed": (_native.DEFAULT_SEED, "The seed that decides every random choice"),
    "threads": (None, "How many threads to use; results do not depend on it [default: all cores]"),
    "quiet": (False, "Show no progress and no notes"),
    "progress": (None, "A function to call with the stage, the steps done and all steps, in place of the bar"),
}
_ROLES = {"u", "v", "source", "target", "layer", "w", "weight", "sign", "time", "links", "skip"}


@functools.cache
def described(group: str) -> dict[str, tuple[object, str]]:
    """The default and the help of each option in one of the library's groups."""
    return {name: (json.loads(default), text) for name, default, text in _native.describe(group)}


def takes(*groups: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Spells out a function's `**options` in its signature and docstring, and refuses any others."""
    in_groups = {name: it for group in groups for name, it in described(group).items()} | _EVERYWHERE

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        options = {name: it for name, it in in_groups.items() if name not in signature.parameters}
        kind = inspect.Parameter.KEYWORD_ONLY
        more = [inspect.Parameter(name, kind, default=default) for name, (default, _) in options.items()]
        signature = signature.replace(parameters=own + more)

        @functools.wraps(function)
        def checked(*arguments: P.args, **keywords: P.kwargs) -> T:
            for name in keywords.keys() - signature.parameters.keys():
                known = ", ".join(signature.parameters)
                raise TypeError(f"{function.__name__}() has no argument {name!r}; it takes {known}")
            return function(*arguments, **keywords)

        lines = [f"{name}\n{textwrap.indent(textwrap.fill(text, 100), '    ')}" for name, (_, text) in options.items()]
        summary, heading, examples = inspect.cleandoc(function.__doc__ or "").partition("\n\nExamples\n")
        listed = "\n".join(["\n\nOther Parameters\n----------------", *lines])
        checked.__doc__ = summary + listed + heading + examples
        checked.__signature__ = signature  # type: ignore[attr-defined]
        return checked

    return decorate


def to_json(value: object) -> str:
    """Options as JSON, with NumPy's numbers as Python's and infinity as the text that the library reads."""

    def plain(value: Any) -> object:
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, timedelta):
            return f"{value.total_seconds():.15g}s"
        if isinstance(value, Mapping):
            return {name: plain(item) for name, item in value.items()}
        if isinstance(value, Iterable) and not isinstance(value, str):
            return [plain(item) for item in value]
        return str(value) if isinstance(value, float) and not math.isfinite(value) else value

    return json.dumps(plain(value))


def whole_number(name: str, value: Any, least: int) -> int:
    """The value, which must be an integer that Rust can hold."""
    if not hasattr(value, "__index__") or not least <= operator.index(value) < 2**64:
        raise ValueError(f"{name} must be a whole number from {least}, not {value!r}")
    return operator.index(value)


def _spelled(columns: Any) -> str:
    """A list of roles, or a dict of headings by role or of roles by heading, as the library takes them."""
    if not isinstance(columns, Mapping):
        return ",".join(map(str, columns)) if isinstance(columns, Iterable) else str(columns)
    is_by_role = columns.keys() <= _ROLES
    pairs = columns.items() if is_by_role else [(role, heading) for heading, role in columns.items()]
    each = [(role, it) for role, heading in pairs for it in (heading if isinstance(heading, list) else [heading])]
    # Headings are also found without their punctuation.
    return ",".join(f"{role}={str(heading).replace(',', ' ')}" for role, heading in each)


class Call:
    """One call of a public function. As a context manager, it takes its progress bar away at the end."""

    def __init__(self, options: Mapping[str, Any] | None = None) -> None:
        self.options = options or {}
        if isinstance(groups := self.options.get("merge"), Mapping):
            members = {name: it if isinstance(it, str) else ",".join(map(str, it)) for name, it in groups.items()}
            self.options = {**self.options, "merge": [f"{name}={it}" for name, it in members.items()]}
        columns = self.options.get("columns")
        self.columns = columns if isinstance(columns, str | None) else _spelled(columns)
        seed, threads = self.options.get("seed"), self.options.get("threads")
        self.seed = None if seed is None else whole_number("seed", seed, 0)
        self.threads = None if threads is None else whole_number("threads", threads, 1)
        self.inputs: list[Path] = []
        """The files that the call's networks and maps came from, which saving its result will not replace."""
        self._quiet = bool(self.options.get("quiet"))
        self._started = time.monotonic()
        self._shown = ""
        self._logged = self._started

    def __enter__(self) -> Call:
        return self

    def __exit__(self, *_: object) -> None:
        self._show("")

    def job(self, group: str | None = None, **own: object) -> _native.Job:
        """What a native function needs to run, with the options of one group, and any that the function names."""
        names = described(group).keys() & self.options.keys() if group else set()
        # Annotations may be a frame, and are added once the network is read.
        names -= {"annotations"}
        options = {name: self.columns if name == "columns" else self.options[name] for name in names} | own
        return _native.Job(to_json(options), self.seed, self.threads, self.inputs, self)

    def run(self, command: str, inputs: _native.Inputs = (None, [], []), **own: object) -> _native.Outcome:
        """Runs one of the library's commands."""
        return _native.run(self.job(command, **own), command, inputs)

    def note(self, text: str) -> None:
        if not self._quiet and sys.stderr:
            self._show("")
            print(text, file=sys.stderr)

    def progress(self, stage: str, done: int, steps: int) -> None:
        if callback := self.options.get("progress"):
            callback(stage, done, steps)
        elif not self._quiet and _is_watched() and (seconds := time.monotonic() - self._started) > 0.5:
            share = done / max(steps, 1)
            self._show(f"{stage:.45} [{'#' * int(20 * share):-<20}] {share:4.0%} {seconds:.0f}s")
        elif not _is_watched() and (now := time.monotonic()) - self._logged >= _LOG_PERIOD:
            self._logged = now
            self.note(f"[{now - self._started:.0f} s] {stage}, {done / max(steps, 1):.0%}")

    def _show(self, line: str) -> None:
        if line != self._shown:
            print(f"\r{line:{len(self._shown)}}", end="" if line else "\r", file=sys.stderr, flush=True)
            self._shown = line


_LOG_PERIOD = 30
"""The seconds between lines of progress in a log, where no bar can be shown."""


def _is_watched() -> bool:
    return bool(sys.stderr) and (sys.stderr.isatty() or "ipykernel" in sys.modules)
