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
    cdef double* arrivals
    cdef Py_ssize_t* path_at

@cython.locals(first=Py_ssize_t)
cdef dispatched _run(BestPath best) noexcept nogil
@cython.locals(source=Py_ssize_t, sources=Py_ssize_t, chosen=Py_ssize_t, peak=double)
cdef Py_ssize_t _decode_tiny(BestPath best, Py_ssize_t first, Py_ssize_t length, Py_ssize_t states) noexcept nogil
cdef Py_ssize_t _decode(BestPath best, Py_ssize_t first, Py_ssize_t length,
                        Py_ssize_t states, Py_ssize_t width) noexcept nogil
cdef Py_ssize_t _first_impossible(BestPath best, Py_ssize_t first, Py_ssize_t length) noexcept nogil
cdef double* _evidence(BestPath best, Py_ssize_t step, Py_ssize_t states) noexcept nogil
@cython.locals(chosen=Py_ssize_t)
cdef Py_ssize_t _best_state(double* arrivals, double* evidence, Py_ssize_t states) noexcept nogil
@cython.locals(source=Py_ssize_t, missed=Py_ssize_t)
cdef Py_ssize_t _source(Py_ssize_t target, double* arrivals, double* evidence, double* moves,
                        Py_ssize_t states) noexcept nogil
@cython.locals(first=Py_ssize_t)
cdef void _extend(double* arrivals, double* evidence, double* moves, Py_ssize_t states, Py_ssize_t width) noexcept nogil
cdef void _extend_columns(double* arrivals, double* evidence, double* moves, Py_ssize_t states, Py_ssize_t width,
                          Py_ssize_t first, Py_ssize_t columns) noexcept nogil
