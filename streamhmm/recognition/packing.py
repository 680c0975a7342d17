"""The container of model files and checkpoints: a checksum, a line of JSON, then the bytes of arrays."""

import json
import zlib
from collections.abc import Mapping
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
_CHECKSUM_BYTES = 4


def pack(facts: Mapping[str, Any], arrays: Mapping[str, Array]) -> bytes:
    layout = [(name, array.dtype.str, array.shape) for name, array in arrays.items()]
    parts = [array.tobytes() for array in arrays.values()]
    body = b"".join([json.dumps([facts, layout]).encode(), b"\n", *parts])
    return _checksum(body) + body


def unpack(data: bytes) -> tuple[dict[str, Any], dict[str, Array]]:
    """Raises ValueError if the data is damaged."""
    body = data[_CHECKSUM_BYTES:]
    if data[:_CHECKSUM_BYTES] != _checksum(body):
        raise ValueError("its checksum is wrong")
    header, _, numbers = body.partition(b"\n")
    facts, layout = json.loads(header)
    arrays, offset = {}, 0
    for name, dtype, shape in layout:
        arrays[name] = np.frombuffer(numbers, dtype, prod(shape), offset).reshape(shape).copy()
        offset += arrays[name].nbytes
    return facts, arrays


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)
