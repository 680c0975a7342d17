cimport cython

from .health cimport Health

cdef int AT_REST, JUST_USED, HELD, QUIET, ENDS_HELD, ENDS_FREE, OUTCOMES, MISSING, ON, DOWN, STEP
cdef int BURST_STEPS, SEATED_BURST_STEPS
cdef double NEVER, SHORT_KEPT, LONG_KEPT, FEW_KEPT, MANY_KEPT, FAINTEST_COUNT, SHORT_LULL, LONG_LULL

@cython.final
cdef class Trace:
    cdef readonly Health health
    cdef readonly int channel, room, context
    cdef readonly bint human, on, held, fired, changed, down, mute
    cdef readonly double changed_at, short_count, long_count, of_few, of_many
    cdef bint _on, _held
    cdef double _changed_at, _short, _long, _few, _many

    @cython.locals(in_burst=bint, stuck=bint)
    cdef void look(self, int shown, double change) noexcept
    cdef void count_stir(self) noexcept
    cdef void commit(self, bint life_elsewhere) noexcept

@cython.final
cdef class Observer:
    cdef readonly list names, traces
    cdef unsigned char[::1] symbols
    cdef signed char[::1] _contexts, _held, _changed
    cdef long long _next_step
    cdef double _stirred_at, _resumed_at, _woke_at, stirred_at, resumed_at, woke_at
    cdef long long[::1] steps
    cdef double[::1] seconds
    cdef unsigned char[::1] closed
    cdef unsigned char[:, :, ::1] shown
    cdef int[:, :, :, ::1] changes

    @cython.locals(trace=Trace)
    cdef void look(self, Py_ssize_t row) noexcept
    @cython.locals(trace=Trace)
    cdef void _note_stir(self) noexcept
    @cython.locals(trace=Trace, lively_rooms=int)
    cdef void commit(self, Py_ssize_t row) noexcept

cdef double _faded(double count, double kept) noexcept
