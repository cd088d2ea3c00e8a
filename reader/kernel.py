"""The one way that numba kernels are compiled here."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk.

    Kernels release the GIL and are never `parallel`: numba's default threading layer aborts when
    two threads enter it. NumPy's error model drops the zero-division checks that stop vectorising.
    """
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
