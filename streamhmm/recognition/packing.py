"""The container of model files and checkpoints: zlib around a line of JSON and the bytes of arrays."""

import json
import zlib
from collections.abc import Mapping
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def pack(facts: Mapping[str, Any], arrays: Mapping[str, Array]) -> bytes:
    layout = [(name, array.dtype.str, array.shape) for name, array in arrays.items()]
    parts = [array.tobytes() for array in arrays.values()]
    return zlib.compress(b"".join([json.dumps([facts, layout]).encode(), b"\n", *parts]), level=1)


def unpack(data: bytes) -> tuple[dict[str, Any], dict[str, Array]]:
    """Raises ValueError if the data is damaged."""
    try:
        header, _, numbers = zlib.decompress(data).partition(b"\n")
    except zlib.error:
        raise ValueError("it is cut short, or its checksum is wrong") from None
    facts, layout = json.loads(header)
    arrays, offset = {}, 0
    for name, dtype, shape in layout:
        arrays[name] = np.frombuffer(numbers, dtype, prod(shape), offset).reshape(shape).copy()
        offset += arrays[name].nbytes
    return facts, arrays
