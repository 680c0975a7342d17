cimport cython

from .pointers cimport INFINITY, dispatched, lookup
from .trellis cimport Trellis

@cython.final
cdef class BestPath:
    cdef Trellis trellis
    cdef readonly object path
    cdef readonly double log_probability
    cdef readonly Py_ssize_t impossible_step
    cdef double* log_start
    cdef double* log_forwards
    cdef double* log_backwards
    cdef double* evidence
    cdef double* scores
    cdef double* scratch
    cdef Py_ssize_t* path_at

cdef dispatched _run(BestPath best) noexcept nogil
@cython.locals(first=Py_ssize_t)
cdef Py_ssize_t _decode(BestPath best, Py_ssize_t states, Py_ssize_t width, double* scratch) noexcept nogil
cdef Py_ssize_t _trace_back(BestPath best, Py_ssize_t first, Py_ssize_t length,
                            Py_ssize_t states, Py_ssize_t width) noexcept nogil
@cython.locals(answers=Py_ssize_t)
cdef Py_ssize_t _step_back(Py_ssize_t chosen, double* scores, double* log_backwards,
                           Py_ssize_t states, Py_ssize_t width) noexcept nogil
@cython.locals(best=Py_ssize_t)
cdef Py_ssize_t _best_source(double* scores, double* log_moves, Py_ssize_t states) noexcept nogil
@cython.locals(best=Py_ssize_t)
cdef Py_ssize_t best_state(double* scores, Py_ssize_t states) noexcept nogil
@cython.locals(column=Py_ssize_t)
cdef void _extend(double* scores, double* matrix, Py_ssize_t states, Py_ssize_t width, double* out) noexcept nogil
cdef void _extend_columns(double* scores, double* matrix, Py_ssize_t states, Py_ssize_t width,
                          Py_ssize_t columns, double* out) noexcept nogil
