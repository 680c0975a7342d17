cimport cython

from .pointers cimport INFINITY, doubles, exp, log, lookup
from .scaled cimport multiply
from .trellis cimport Trellis

@cython.final
cdef class LogPasses:
    cdef Trellis trellis
    cdef object _arrays
    cdef readonly double log_likelihood
    cdef readonly Py_ssize_t impossible_step
    cdef double* log_start
    cdef double* forwards
    cdef double* backwards
    cdef double* log_forwards
    cdef double* log_backwards
    cdef double* evidence
    cdef double* logs
    cdef double* weights
    cdef double* moved

    @cython.locals(first=Py_ssize_t)
    cdef void _forward(self, bint resumed, double* table, double* beliefs) noexcept nogil
    cdef void _backward(self, double* table) noexcept nogil
    @cython.locals(trusted=bint)
    cdef void _smooth_step(self, double* posterior, Py_ssize_t offset, double* counts) noexcept nogil
    cdef void _move(self, double* matrix, double* log_transposed) noexcept nogil
    cdef double _rebase(self, double* logs, double* more_logs) noexcept nogil
    cdef double _total(self) noexcept nogil

cdef double _log_dot(double* logs, double* more_logs, Py_ssize_t count) noexcept nogil
cdef double _exp(double value) noexcept nogil
