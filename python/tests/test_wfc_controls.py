"""`wfc.Controls` is written from the declaration in Rust, by `GRIDWISE_UPDATE=1`."""

import os
import textwrap
from pathlib import Path

from gridwise._native import wfc as native
from gridwise.wfc import _controls

# The type for each form of a flag's value.
TYPES = {
    None: "bool",
    "N": "int",
    "VALUE": "Values",
    "VALUE=N": "Counts",
    "X,Y": "Cells",
    "REGION": "Region",
    "REGION=VALUE": "Placed",
    "[REGION=]VALUE": "Bans",
    "[REGION=]VALUE=N": "Weights",
}

HEAD = '''"""Written by `python/tests/test_wfc_controls.py` from `crates/level/src/controls.rs`."""

from typing import TypedDict

from gridwise.wfc._forms import {}


class Controls(TypedDict, total=False):
    """What a level must be like, beyond its rules: keywords of `generate` and of `World`."""

'''


def test_the_typed_dict_is_the_declaration():
    declared = [(name, TYPES[form], summary) for name, form, summary in native.controls()]
    text = HEAD.format(", ".join(sorted({kind for _, kind, _ in declared if kind.istitle()})))
    for name, kind, summary in declared:
        lines = textwrap.wrap(f'"""{summary}."""', 96)
        text += f"    {name}: {kind}\n" + "".join(f"    {line}\n" for line in lines)
    file = Path(_controls.__file__)
    if os.environ.get("GRIDWISE_UPDATE"):
        file.write_text(text, encoding="utf-8")
    assert file.read_text(encoding="utf-8") == text, "write it again with GRIDWISE_UPDATE=1"
