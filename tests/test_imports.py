"""No two modules import each other, directly or through others."""

import ast
import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
Module = tuple[str, ...]
Imports = dict[str, set[str]]

COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|/\*.*?\*/|\br(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL)
# Formatted code closes a block at the indentation where it opened.
TEST_ITEM = re.compile(r"^( *)#\[cfg\(test\)\]\n[^{;]*(?:;|\{[^\n]*;$|\{.*?^\1\})", re.DOTALL | re.MULTILINE)
USE = re.compile(r"\buse ([^;]+);")


def rust_modules(file: Path, module: Module = ()) -> Iterator[tuple[Module, str]]:
    """A module and all below it, each with its code."""
    code = TEST_ITEM.sub("", COMMENT_OR_LITERAL.sub("", file.read_text(encoding="utf-8")))
    yield module, code
    folder = file.parent if file.stem in ("lib", "mod") else file.with_suffix("")
    for name in re.findall(r"\bmod (\w+);", code):
        child = folder / f"{name}.rs"
        yield from rust_modules(child if child.exists() else folder / name / "mod.rs", (*module, name))


def used_names(code: str) -> Iterator[tuple[str, Module]]:
    """Each name that a `use` brings in, with its path."""
    for tree in USE.findall(code):
        prefixes = [""]
        for text, mark in re.findall(r"([^{},]*)([{},]|$)", tree):
            path, _, alias = (prefixes[-1] + text.strip()).removesuffix("::self").partition(" as ")
            if mark == "{":
                prefixes.append(path)
            elif text.strip():
                yield alias or path.split("::")[-1], tuple(path.split("::"))
            if mark == "}":
                prefixes.pop()


def rust_imports(root: Path) -> Imports:
    """For each module of a crate, the siblings that it or anything below it uses."""
    code = dict(rust_modules(root))
    names = {module: dict(used_names(text)) for module, text in code.items()}

    def home(module: Module, path: Module, followed: tuple[tuple[Module, str], ...] = ()) -> Module | None:
        """The module that defines what a path names, or None if the path leaves the crate."""
        for index, name in enumerate(path):
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in code:
                module = (*module, name)
            elif name in names[module] and (module, name) not in followed:
                return home(module, names[module][name] + path[index + 1 :], (*followed, (module, name)))
            else:
                return module if index else None
        return module

    imports: Imports = {}
    for module, text in code.items():
        inline = [tuple(path.split("::")) for path in re.findall(r"\w+(?:::\w+)+", USE.sub("", text))]
        for path in [path for _, path in used_names(text)] + inline:
            used = home(module, path) or ()
            fork = next((depth for depth, (a, b) in enumerate(zip(module, used, strict=False), 1) if a != b), None)
            if fork:
                imports.setdefault("::".join(module[:fork]), set()).add("::".join(used[:fork]))
    return imports


def python_imports(package: Path) -> Imports:
    """For each module of a flat package, the modules that it imports anywhere in its source."""
    files = [*package.glob("*.py"), *package.glob("*.pyi")]
    imports: Imports = {file.stem: set() for file in files}
    for file in files:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = [package.name] if getattr(node, "level", 0) else []
                for alias in node.names:
                    dotted = ".".join(filter(None, [*start, getattr(node, "module", None), alias.name]))
                    top, module, *_ = [*dotted.split("."), ""]
                    if top == package.name:
                        imports[file.stem].add(module if module in imports else "__init__")
    return imports


def cycle(imports: Imports) -> str | None:
    try:
        TopologicalSorter({module: sorted(used) for module, used in sorted(imports.items())}).prepare()
    except CycleError as error:
        return " → ".join(reversed(error.args[1]))
    return None


@pytest.mark.parametrize("root", sorted(ROOT.glob("crates/*/src/lib.rs")), ids=lambda root: root.parts[-3])
def test_rust_modules_import_one_way(root: Path) -> None:
    found = cycle(rust_imports(root))
    assert not found, f"these modules import each other: {found}"


def test_python_modules_import_one_way() -> None:
    found = cycle(python_imports(ROOT / "python" / "hyperplex"))
    assert not found, f"these modules import each other: {found}"


def test_a_cycle_is_found_through_a_re_export_and_not_through_tests(tmp_path: Path) -> None:
    (tmp_path / "lib.rs").write_text("mod a;\nmod b;\npub use a::{A, Other as B};\nstruct Own;\n")
    (tmp_path / "a.rs").write_text("fn f() {\n    super::b::g();\n}\n")
    (tmp_path / "b.rs").write_text("use crate::Own; // crate::A\n#[cfg(test)]\nmod tests {\n    use crate::A;\n}\n")
    assert cycle(rust_imports(tmp_path / "lib.rs")) is None
    (tmp_path / "b.rs").write_text("use crate::{B, Own};\n")
    assert cycle(rust_imports(tmp_path / "lib.rs")) == "a → b → a"


def test_a_cycle_is_found_through_a_function_and_a_stub(tmp_path: Path) -> None:
    (tmp_path / "a.py").write_text("def f():\n    from . import b\n")
    (tmp_path / "b.pyi").write_text(f"from {tmp_path.name}.a import f\n")
    assert cycle(python_imports(tmp_path)) == "a → b → a"
