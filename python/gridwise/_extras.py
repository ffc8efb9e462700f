"""What to say when an extra is not installed."""

import importlib.util
import sys


def require(user: str, extra: str, *modules: str) -> None:
    """Refuse to go on without the `modules` that `user` needs, which come with this extra."""
    missing = [
        name for name in modules if not (sys.modules.get(name) or importlib.util.find_spec(name))
    ]
    if missing:
        advice = f'{user} needs {", ".join(missing)}: pip install "gridwise[{extra}]"'
        raise ModuleNotFoundError(advice, name=missing[0])
