"""No module imports itself, however long the way round. `lint-imports` checks the same of whole packages."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp

STATIC = Path(__file__).parents[1] / "assistant/web/static"

# `import … from "x"`, `export … from "x"`, `import "x"` and `import("x")`.
_JAVASCRIPT_IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["']([./][^"']*\.js)["']""")


def cycle_in(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def javascript_imports(static):
    def target(file, name):
        return (
            static / name.removeprefix("/static/") if name.startswith("/") else (file.parent / name).resolve()
        )

    return {
        file: {target(file, name) for name in _JAVASCRIPT_IMPORT.findall(file.read_text(encoding="utf-8"))}
        for file in static.rglob("*.js")
    }


def python_imports(*packages):
    """Those under `TYPE_CHECKING` and inside functions count too."""
    graph = grimp.build_graph(*packages, cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_the_python_modules_have_no_cycle():
    assert cycle_in(python_imports("assistant", "calibration")) is None


def test_a_python_cycle_is_found_through_deferred_imports(tmp_path, monkeypatch):
    (package := tmp_path / "knot").mkdir()
    (package / "__init__.py").write_text("import knot.a")
    (package / "a.py").write_text("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import knot.b")
    (package / "b.py").write_text("def late():\n    import knot")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(cycle_in(python_imports("knot"))) == {"knot", "knot.a", "knot.b"}


def test_the_javascript_modules_have_no_cycle():
    imports = javascript_imports(STATIC.resolve())
    assert STATIC.resolve() / "lib/dom.js" in imports[STATIC.resolve() / "table/main.js"]
    assert set().union(*imports.values()) <= imports.keys()
    assert cycle_in(imports) is None


def test_a_javascript_cycle_is_found_through_every_form_of_import(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "a.js").write_text('import {\n  b,\n} from "./sub/b.js";')
    (tmp_path / "sub/b.js").write_text('export { c } from "../c.js";')
    (tmp_path / "c.js").write_text("import '/static/d.js';")
    (tmp_path / "d.js").write_text('const open = () => import("./a.js");')
    assert {file.stem for file in cycle_in(javascript_imports(tmp_path))} == {"a", "b", "c", "d"}
