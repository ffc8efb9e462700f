from collections.abc import Sequence
from typing import final

import numpy as np
from numpy.typing import NDArray

from gridwise._options import FilePath

__all__ = ["Picture", "__version__", "run_command"]

__version__: str

@final
class Picture:
    def text(self) -> str | None: ...
    def svg(self) -> str: ...
    def png(self) -> bytes: ...
    def rgb(self) -> NDArray[np.uint8]: ...
    def save(self, path: FilePath) -> None: ...

def run_command(arguments: Sequence[str]) -> int: ...
