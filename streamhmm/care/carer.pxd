cimport cython

from .facts cimport Facts

@cython.final
cdef class Carer:
    cdef readonly object memory
    cdef readonly Facts facts
    cdef object _off, _silences, _inactivity, _battery, _slow_change
    cdef list _checks, _unwoken
    cdef double _due

    @cython.locals(clock=double)
    cdef double _advance(self, double time, list changes)
