"""Nothing below the front ends has a viewer by default, so nobody can forget to give one."""

import ast
from pathlib import Path

import pytest

import tracker
from tracker.service.viewer import Viewer

ROOT = Path(tracker.__file__).parent
# An importer's `side` is the one that rows without any are put on, and it shows nothing.
EXEMPT = {"cli", "web", "api", "importers"}
# It is the API's own function, and without a side it writes the players' view.
PUBLIC = ["write_book"]


def with_a_default_viewer(source):
    """The functions in `source` that can be called without their `side` or their viewer."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            given = node.args
            optional = [
                *zip(reversed(given.posonlyargs + given.args), given.defaults[::-1], strict=False),
                *zip(given.kwonlyargs, given.kw_defaults, strict=True),
            ]
            if any(default and is_a_viewer(each, default) for each, default in optional):
                yield node.name


def is_a_viewer(parameter, default):
    return parameter.arg in ("side", "viewer") or ast.unparse(default) == "THE_GM"


def test_no_function_below_the_front_ends_has_a_viewer_by_default():
    files = (path for path in ROOT.rglob("*.py") if path.relative_to(ROOT).parts[0] not in EXEMPT)
    assert [name for path in files for name in with_a_default_viewer(path.read_bytes())] == PUBLIC


@pytest.mark.parametrize(
    "parameters", ["state, side=None", "state, *, viewer=None", "eyes=THE_GM, most=5"]
)
def test_a_new_default_would_be_found(parameters):
    assert list(with_a_default_viewer(f"def query({parameters}): ...")) == ["query"]


def test_a_viewer_is_not_the_gm_for_want_of_a_side():
    with pytest.raises(TypeError):
        Viewer("Ann")
