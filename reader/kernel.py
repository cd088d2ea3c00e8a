"""The one way that numba kernels are compiled here."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])

_OPTIONS: dict[str, Any] = {"cache": True, "nogil": True, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk.

    Kernels release the GIL and are never `parallel`: numba's default threading layer aborts when
    two threads enter it. NumPy's error model drops the zero-division checks that stop vectorising.
    """
    return cast(Function, numba.njit(**_OPTIONS)(function))


def summing_kernel(function: Function) -> Function:
    """As `kernel`, but a sum of floats may be taken in any order, without which it can't vectorise."""
    return cast(Function, numba.njit(fastmath={"reassoc", "contract"}, **_OPTIONS)(function))
