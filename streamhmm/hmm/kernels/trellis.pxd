cimport cython

from .pointers cimport INFINITY, doubles, integers

@cython.final
cdef class Trellis:
    cdef readonly object dynamics, steps
    cdef list _held
    cdef readonly Py_ssize_t states, width, length, sequences, evidence_size, stack_size
    cdef readonly double trusted_floor
    cdef Py_ssize_t* lengths
    cdef Py_ssize_t* rows
    cdef Py_ssize_t* matrices

    cdef double* hold(self, array, Py_ssize_t count) except? NULL
    cdef Py_ssize_t* hold_integers(self, array, Py_ssize_t count) except? NULL
    cdef void _check_lengths(self) except *
    @cython.locals(lowest=double)
    cdef void _check_evidence(self) except *

cdef void _check_indices(name, Py_ssize_t* indices, Py_ssize_t count, Py_ssize_t limit) except *
