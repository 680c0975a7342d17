cimport cython
from libc.math cimport log, sqrt

from .observer cimport Observer, Trace

cdef int FORESIGHT, CLOCK_WIDTH, CLOCKS_WIDTH, AGE_WIDTH, TIMES_WIDTH, AREAS, PAST_WIDTH, STEP, HALF_STEP, ON, DOWN
cdef double NEVER, MOMENT, MINUTE_OR_TWO, SOME_MINUTES, HALF_AN_HOUR, HOURS, REACH

@cython.final
cdef class Source:
    cdef bint on, in_use
    cdef double since, until, short_count, long_count, coming_count, of_few, of_many

    cdef void clear(self) noexcept
    cdef void absorb(self, Source other) noexcept

@cython.final
cdef class Features:
    cdef Observer _observer
    cdef bint _hindsight
    cdef list _sources
    cdef double _second_since
    cdef int _width, _at, count
    cdef readonly int size
    cdef int[::1] indices
    cdef float[::1] values

    cpdef void tabulate(self, double[::1] hours, Py_ssize_t[::1] places, float[:, ::1] table)
    @cython.locals(source=Source, home=Source, room=Source, trace=Trace, now=double)
    cdef void describe(self, Py_ssize_t row, double hour) noexcept
    @cython.locals(start=double, first=int, early=int, ahead=Py_ssize_t)
    cdef void _see(self, Source source, Trace trace, Py_ssize_t row, Py_ssize_t column) noexcept
    @cython.locals(distance=double, nearness=double, source=Source, bump=int)
    cdef void _put_clock(self, double hour) noexcept
    @cython.locals(place=double, bump=int)
    cdef void _put_age(self, double seconds) noexcept
    @cython.locals(latest=bint)
    cdef void _put_past(self, Source source, Source home) noexcept
    cdef void _put_future(self, Source source, Source home) noexcept
    cdef void _put_distance(self, double seconds, bint on) noexcept
    cdef void _put(self, float value) noexcept

@cython.locals(root=double)
cdef double _nearness(double seconds, double scale) noexcept
