cimport cython

from .pointers cimport INFINITY, exp, log, lookup
from .scaled cimport multiply
from .trellis cimport Trellis

cdef int WEIGHTS, LOGS, BELIEFS

@cython.final
cdef class LogPasses:
    cdef Trellis trellis
    cdef object scratch
    cdef readonly double log_likelihood
    cdef readonly Py_ssize_t impossible_step
    cdef Py_ssize_t edges
    cdef Py_ssize_t* offsets
    cdef Py_ssize_t* sources
    cdef double* log_moves
    cdef double* log_start
    cdef double* stack
    cdef double* evidence
    cdef double* logs
    cdef double* weights
    cdef double* moved

    cdef double* _table(self, table) except? NULL
    cdef void _use_moves(self, stack, edges) except *
    @cython.locals(first=Py_ssize_t)
    cdef void _forward(self, bint resumed, double* table, int content) noexcept nogil
    cdef void _backward(self, double* table) noexcept nogil
    cdef void _smooth(self, double* table, double* counts) noexcept nogil
    cdef void _share_back(self, double* row, Py_ssize_t matrix, double* counts) noexcept nogil
    cdef void _move(self, Py_ssize_t matrix) noexcept nogil
    cdef double _log_into(self, Py_ssize_t target, double* log_moves) noexcept nogil
    cdef double _rebase(self, double* logs, double* more_logs) noexcept nogil
    cdef void _write(self, double* row, int content, double log_scale) noexcept nogil
    cdef double _total(self) noexcept nogil

cdef double _exp(double value) noexcept nogil
