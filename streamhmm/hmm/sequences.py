"""Sequences of symbols, with gaps and partial labels, packed once for the kernels."""

import sys
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from streamhmm.hmm._arrays import Floats, Indices, as_indices
from streamhmm.hmm.kernels.rows import largest_unsigned
from streamhmm.hmm.steps import Steps, locate

# A gap is None in a list, or masked in a masked array.
Symbols: TypeAlias = Sequence[int | None] | NDArray[np.integer[Any]]

GAP = -1


class _Joined(NamedTuple):
    values: Indices  # GAP in the gaps
    largest: int
    has_gaps: bool


class Sequences:
    """Independent sequences, which any method of a model takes in place of one. Results run back to back.

    `labels` gives, for each sequence, the true state at each step or a gap; or None if it has no labels.
    """

    def __init__(self, sequences: Iterable[Symbols], labels: Iterable[Symbols | None] | None = None) -> None:
        self._given = list(sequences)
        self.lengths = _lengths(self._given)
        self.symbols, self._largest_symbol, self._has_gaps = self._join("symbol", self._given)
        self._given_labels = None if labels is None else list(labels)
        self._labels: Indices | None = None
        if self._given_labels is not None:
            self._labels, self._largest_label, _ = self._join("label", self._filled(self._given_labels))

    def __len__(self) -> int:
        return len(self.lengths)

    def split(self, table: NDArray[Any]) -> list[NDArray[Any]]:
        """A result with one entry per step, cut into one for each sequence."""
        return np.split(table, self.lengths.cumsum())[:-1]

    def deal(self, hands: int) -> list["Sequences"]:
        """The same sequences, shared among at most that many groups."""
        if min(hands, len(self)) <= 1:
            return [self]
        labels = self._given_labels
        return [
            Sequences(self._given[hand::hands], None if labels is None else labels[hand::hands])
            for hand in range(min(hands, len(self)))
        ]

    def check_symbols(self, count: int) -> None:
        if self._largest_symbol >= count:
            raise self._outside("symbol", self.symbols, self.symbols >= count, f"0 to {count - 1}")

    def steps(self, evidence: Floats) -> Steps:
        """`evidence` has a row of ones, for gaps, and then a row for each symbol."""
        states = evidence.shape[1]
        self.check_symbols(len(evidence) - 1)
        if self._labels is None and not self._has_gaps:
            return Steps(evidence[1:], rows=self.symbols, lengths=self.lengths)
        if self._labels is None:
            return Steps(evidence, rows=self.symbols - GAP, lengths=self.lengths)
        if self._largest_label >= states:
            raise self._outside("label", self._labels, self._labels >= states, f"0 to {states - 1}")
        row_symbols, row_labels, rows = self._pairs
        allowed = (row_labels[:, None] == GAP) | (row_labels[:, None] == np.arange(states))
        return Steps(evidence[row_symbols - GAP] * allowed, rows=rows, lengths=self.lengths)

    def emission_counts(self, row_counts: Floats, symbols: int) -> Floats:
        """(states, symbols), from the counts for each row of the evidence in `steps`."""
        if self._labels is not None:
            by_symbol = np.zeros((symbols + 1, row_counts.shape[1]))
            np.add.at(by_symbol, self._pairs[0] - GAP, row_counts)
            row_counts = by_symbol
        return row_counts[-symbols:].T

    @cached_property
    def _pairs(self) -> tuple[Indices, Indices, Indices]:
        """The symbols and labels of the pairs that occur, and each step's pair."""
        assert self._labels is not None
        base = self._largest_label + 2
        codes, rows = np.unique((self.symbols - GAP) * base + self._labels - GAP, return_inverse=True)
        return codes // base + GAP, codes % base + GAP, rows

    def _filled(self, labels: list[Symbols | None]) -> list[Symbols]:
        if len(labels) != len(self):
            raise ValueError(f"there are {len(labels)} lists of labels for {len(self)} sequences")
        filled = [
            [None] * size if one is None else one for one, size in zip(labels, self.lengths, strict=True)
        ]
        for number, (found, size) in enumerate(zip(_lengths(filled), self.lengths, strict=True)):
            if found != size:
                raise ValueError(f"sequence {number} has {size} symbols but {found} labels")
        return filled

    def _join(self, name: str, sequences: list[Any]) -> _Joined:
        sequences = list(filter(len, sequences))  # numpy takes an empty one for floats
        kinds = set(map(type, sequences))
        if kinds == {np.ndarray}:
            values, gaps = _unmask(name, sequences[0] if len(sequences) == 1 else np.concatenate(sequences))
        elif kinds <= {list}:
            values, gaps = _unmask(name, list(chain.from_iterable(sequences)))
        else:
            parts = [_unmask(name, sequence) for sequence in sequences]
            values, gaps = np.concatenate([part for part, _ in parts]), None
            if any(mask is not None for _, mask in parts):
                gaps = np.concatenate([np.zeros(len(p), bool) if mask is None else mask for p, mask in parts])
        # Read as unsigned, a negative number is larger than any other: one pass finds both faults.
        largest = largest_unsigned(values)
        if largest > sys.maxsize:
            raise self._outside(name, values, values < 0, "0 and up")
        return _Joined(values if gaps is None else np.where(gaps, GAP, values), largest, gaps is not None)

    def _outside(self, name: str, values: Indices, wrong: NDArray[np.bool_], limits: str) -> ValueError:
        at = int(wrong.argmax())
        position, sequence = locate(at, self.lengths)
        place = f"position {position}" + (f" of sequence {sequence}" if len(self) > 1 else "")
        return ValueError(f"{name} {values[at]} at {place} is outside {limits}")


def _lengths(sequences: list[Symbols]) -> Indices:
    try:
        return np.array(list(map(len, sequences)), dtype=np.intp)
    except TypeError:
        raise ValueError("expected a list of sequences, such as [[0, 1, 0]]") from None


def _unmask(name: str, sequence: Symbols) -> tuple[Indices, NDArray[np.bool_] | None]:
    """The values, with 0 in any gaps, and where the gaps are."""
    array, gaps = np.asanyarray(sequence), None
    if type(array) is not np.ndarray and isinstance(array, np.ma.MaskedArray):
        array, gaps = array.filled(0), np.ma.getmaskarray(array)
    elif array.dtype == object:
        gaps = np.array([value is None for value in array], dtype=bool)
        array = np.array([0 if value is None else value for value in array])
    return as_indices(f"{name}s", array), gaps


def as_sequences(sequences: "Sequences | Iterable[Symbols]") -> Sequences:
    return sequences if isinstance(sequences, Sequences) else Sequences(sequences)
