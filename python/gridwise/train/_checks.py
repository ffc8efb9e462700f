"""Checks of the arguments that several steps take."""

import math
import numbers
from collections.abc import Iterable

import torch

from gridwise import halite
from gridwise._errors import InputError
from gridwise.halite import _setup


def channel_names(preset: str | None, channels: Iterable[str] | None) -> tuple[str, ...]:
    """The channels of a preset, or those chosen one by one; by default the basic ones."""
    if names := _setup.channels(preset, channels):
        return names
    raise InputError(f"channels must be some of {', '.join(halite.PRESETS['full'])}")


def amount(value: float, name: str, *, zero: bool = True) -> float:
    """`value` as a finite `float` that is above 0, or is 0 if `zero` allows it."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not math.isfinite(value) or value < 0 or (value == 0 and not zero):
        raise InputError(f"{name} must be {'0 or more' if zero else 'more than 0'}, not {value}")
    return float(value)


def device_named(name: str | None) -> torch.device:
    """By default a GPU if there is one."""
    if name is None:
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.zeros((), device=name).device
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"cannot train on the device {name!r}: {error}") from error
