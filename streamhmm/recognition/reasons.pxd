cimport cython

from .observer cimport Trace

cdef int CHANGED, IN_USE, MINUTE, RECENT
cdef double NEVER, LEVELS_FIRST

@cython.final
cdef class Reasons:
    cdef Py_ssize_t _idle
    cdef list _changes, _uses
    cdef double[:, :] _change_weights, _use_weights

    @cython.locals(trace=Trace, column=Py_ssize_t, latest=double, age=double, weight=double)
    cpdef tuple of_belief(self, Py_ssize_t activity, list traces, double time)
    @cython.locals(column=Py_ssize_t, mark=cython.uchar, weight=double)
    cpdef tuple of_episode(self, Py_ssize_t activity, bytes marks)
