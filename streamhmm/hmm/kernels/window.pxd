cimport cython

from .pointers cimport INFINITY, lookup
from .trellis cimport Trellis

cdef double REBASE_BEYOND

@cython.final
cdef class Window:
    cdef Trellis trellis
    cdef object vectors, ring_array
    cdef readonly object path
    cdef readonly Py_ssize_t impossible_step
    cdef Py_ssize_t states, edges, max_lag, capacity, held, settled
    cdef bint begun
    cdef double* log_weights
    cdef double* evidence
    cdef double* scores
    cdef double* extended
    cdef Py_ssize_t* offsets
    cdef Py_ssize_t* sources
    cdef Py_ssize_t* ring
    cdef Py_ssize_t* ancestors
    cdef Py_ssize_t* path_at

    cdef Py_ssize_t* _pointers(self, Py_ssize_t step) noexcept nogil
    cdef bint _extend(self, Py_ssize_t step) noexcept nogil
    @cython.locals(differences=Py_ssize_t)
    cdef bint _settle_agreed(self) noexcept nogil
    cdef void _force_oldest(self) noexcept nogil
    cdef void _settle(self, Py_ssize_t last, Py_ssize_t state) noexcept nogil

@cython.locals(best=Py_ssize_t)
cdef Py_ssize_t _best_state(double* scores, Py_ssize_t states) noexcept nogil
