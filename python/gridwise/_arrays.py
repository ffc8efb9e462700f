"""Arrays on their way in: any usual dtype or memory order, or nested lists.

Each function takes the argument's name for its errors, and gives a C-ordered, aligned array in the
machine's byte order. That is the caller's own array if it was one already, so do not write to it.
"""

from collections.abc import Container
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwise._errors import InputError


def array(value: object, name: str, ndim: int | Container[int] | None = None) -> NDArray[Any]:
    """`value` as an array of its own dtype, with one of the numbers of dimensions `ndim`."""
    if np.ma.is_masked(value):  # type: ignore[no-untyped-call, unused-ignore]
        raise InputError(f"{name} has masked items: give them a value with filled()")
    try:
        result = np.asarray(value)
        if result.dtype == object:
            result = np.asarray(result.tolist())
    except ValueError:
        raise InputError(f"{name} is ragged: its rows must all have the same length") from None
    if result.ndim == 0 and result.dtype == object:
        raise TypeError(f"{name} must be an array or nested lists, not {type(value).__name__}")
    allowed = (ndim,) if isinstance(ndim, int) else ndim
    if allowed is not None and result.ndim not in allowed:
        wanted = " or ".join(str(count) for count in range(8) if count in allowed)
        raise InputError(f"{name} must have {wanted} dimensions, but has the shape {result.shape}")
    return result


def floats(
    value: object, name: str, ndim: int | Container[int] | None = None
) -> NDArray[np.float64]:
    """Real numbers or booleans as float64. Infinity is allowed, and NaN is not."""
    return np.require(_real(value, name, ndim), np.float64, ["C", "A"])


def integers(
    value: object,
    name: str,
    ndim: int | Container[int] | None = None,
    *,
    low: int = -(2**63),
    high: int = 2**63 - 1,
) -> NDArray[np.int64]:
    """Whole numbers from `low` to `high` as int64. Floats are taken if they are whole."""
    result = _real(value, name, ndim)
    if result.dtype.kind == "f":
        _refuse(result, np.isinf(result) | (result != np.floor(result)), name, "a whole number")
    # As Python's integers, which compare exactly whatever the dtype.
    if result.size and not low <= int(result.min()) <= int(result.max()) <= high:
        worst = result.min() if int(result.min()) < low else result.max()
        _refuse(result, result == worst, name, f"from {low} to {high}")
    return np.require(result, np.int64, ["C", "A"])


def booleans(
    value: object, name: str, ndim: int | Container[int] | None = None
) -> NDArray[np.bool_]:
    """Booleans, or the numbers 0 and 1, as bool."""
    result = _real(value, name, ndim)
    _refuse(result, (result != 0) & (result != 1), name, "True or False")
    return np.require(result != 0, np.bool_, ["C", "A"])


def is_pillow_image(value: object) -> bool:
    """Whether it is one, whose array would be layers or a palette's indices and not colours."""
    return hasattr(value, "getbands")


def pixels(value: Any, name: str) -> NDArray[np.uint8]:
    """A Pillow image, or RGB or RGBA as integers to 255 or floats to 1, as `[y, x, RGBA]`."""
    result = _real(value.convert("RGBA") if is_pillow_image(value) else value, name, 3)
    if result.shape[2] not in (3, 4):
        raise InputError(f"{name} must have 3 or 4 channels, not {result.shape[2]}")
    if result.dtype.kind == "f" and np.all((result >= 0) & (result <= 1)):
        result = np.rint(result.astype(np.float64) * 255)
    rgba = np.full((*result.shape[:2], 4), 255, np.uint8)
    rgba[..., : result.shape[2]] = integers(result, name, low=0, high=255)
    return rgba


def check_shape(value: NDArray[Any], name: str, shape: tuple[int, ...]) -> None:
    """Refuse an array of any other shape."""
    if value.shape != shape:
        raise InputError(f"{name} must have the shape {shape}, not {value.shape}")


def _real(value: object, name: str, ndim: int | Container[int] | None) -> NDArray[Any]:
    result = array(value, name, ndim)
    if result.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, but has the dtype {result.dtype}")
    if result.dtype.kind == "f":
        _refuse(result, np.isnan(result), name, "a number, not NaN")
    return result


def _refuse(values: NDArray[Any], wrong: NDArray[np.bool_], name: str, wanted: str) -> None:
    if wrong.any():
        index = tuple(np.argwhere(wrong)[0].tolist())
        place = f"{name}{list(index)}" if index else name
        raise InputError(f"{place} is {values[index]}, but must be {wanted}")
