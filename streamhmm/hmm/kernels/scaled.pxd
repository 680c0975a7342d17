cimport cython

from .pointers cimport Pair, as_pairs, dispatched, log, lookup
from .trellis cimport Trellis

cdef double LOW, HIGH, LOWEST, HIGHEST

@cython.final
cdef class ScaledPasses:
    cdef Trellis trellis
    cdef readonly double log_likelihood
    cdef bint dense
    cdef double* start
    cdef double* forwards
    cdef double* backwards
    cdef double* evidence
    cdef double* table
    cdef double* flows
    cdef double* row_counts
    cdef double* scratch
    cdef double* reached

cdef dispatched _run_forward(ScaledPasses passes) noexcept nogil
cdef dispatched _run_backward(ScaledPasses passes) noexcept nogil
@cython.locals(first=Py_ssize_t)
cdef bint _forward(ScaledPasses passes, Py_ssize_t states, Py_ssize_t width, double* scratch) noexcept nogil
cdef void _backward(ScaledPasses passes, Py_ssize_t states, Py_ssize_t width, double* scratch) noexcept nogil
cdef bint _lost_a_state(ScaledPasses passes, Py_ssize_t step, double* weights, double* matrix) noexcept nogil
@cython.locals(product=Pair)
cdef double _weigh(double* values, double* weights, Py_ssize_t states, double* out) noexcept nogil
cdef void _scale(double* values, double factor, Py_ssize_t states, double* out) noexcept nogil
cdef void _add_scaled(double* values, double factor, Py_ssize_t count, double* out) noexcept nogil
cdef void _add_outer(double* left, double* right, double factor,
                     Py_ssize_t states, Py_ssize_t width, double* out) noexcept nogil
cdef dispatched multiply(double* vector, double* matrix, Py_ssize_t states, Py_ssize_t width, double* out) noexcept nogil
@cython.locals(column=Py_ssize_t)
cdef void _multiply(double* vector, double* matrix, Py_ssize_t states, Py_ssize_t width, double* out) noexcept nogil
cdef void _multiply_wide(double* vector, double* matrix, Py_ssize_t states, Py_ssize_t width, double* out) noexcept nogil
cdef void _multiply_pairs(double* vector, double* matrix, Py_ssize_t states, Py_ssize_t width,
                          Py_ssize_t pairs, double* out) noexcept nogil
