"""What to say when the extra is not installed."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def needs_extra() -> Iterator[None]:
    """Turn a failed import of Gymnasium or PettingZoo into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in ("gymnasium", "pettingzoo"):
            raise
        advice = f'gridwise.envs needs {error.name}: pip install "gridwise[rl]"'
        raise ModuleNotFoundError(advice, name=error.name) from None
