cimport cython

cdef class Stepper:
    cdef dict _columns
    cdef object _block
    cdef readonly object sensors
    cdef double[::1] level, down, before, changed, first_ms, last_ms
    cdef long long[::1] steps
    cdef unsigned char[:, ::1] symbols
    cdef unsigned short[:, :, ::1] changes
    cdef readonly Py_ssize_t count, available, rows
    cdef readonly bint started, decided, blind, lulled
    cdef readonly double clock, turned, last_change
    cdef readonly long long step, heard_step

    cdef bint _reach(self, double time)
    cdef bint _turning(self)
    cdef void _take(self, Py_ssize_t column, bint on, bint down)
    @cython.locals(column=Py_ssize_t, outcome=int)
    cdef void _write(self)
    @cython.locals(column=Py_ssize_t)
    cdef void _close(self)
