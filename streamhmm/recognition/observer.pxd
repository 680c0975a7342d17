cimport cython

from .health cimport Health

cdef int AT_REST, JUST_USED, HELD, QUIET, ENDS_HELD, ENDS_FREE, OUTCOMES, MISSING, ON, DOWN, STEP
cdef int BURST_STEPS, SEATED_BURST_STEPS
cdef double NEVER, SHORT_KEPT, LONG_KEPT, FAINTEST_COUNT

@cython.final
cdef class Trace:
    cdef readonly Health health
    cdef readonly int channel, room, context
    cdef readonly bint human, on, held, fired, changed, down, mute
    cdef readonly double changed_at, short_count, long_count
    cdef bint _on, _held
    cdef double _changed_at, _short, _long

    @cython.locals(in_burst=bint, stuck=bint)
    cdef void look(self, int shown, double change) noexcept
    cdef void commit(self, bint life_elsewhere) noexcept

@cython.final
cdef class Observer:
    cdef readonly list names, traces
    cdef unsigned char[::1] symbols
    cdef signed char[::1] _contexts, _held, _changed
    cdef long long _next_step
    cdef long long[::1] steps
    cdef double[::1] seconds
    cdef unsigned char[::1] closed
    cdef unsigned char[:, :, ::1] shown
    cdef int[:, :, :, ::1] changes

    @cython.locals(trace=Trace)
    cdef void look(self, Py_ssize_t row) noexcept
    @cython.locals(trace=Trace, lively_rooms=int)
    cdef void commit(self, Py_ssize_t row) noexcept
