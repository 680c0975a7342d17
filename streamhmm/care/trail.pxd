cimport cython

from .sensors cimport Witness

@cython.final
cdef class Marks:
    cdef public double life
    cdef public str seen_by
    cdef public double hushed, watched_since, blind_since
    cdef public bint door_is_down
    cdef public double home_time, door
    cdef public bint out, was_in
    cdef public double stir, roused, lay_down, vacated, bed_event
    cdef public bint in_bedroom
    cdef public double bathroom_since, food
    cdef public long meals

@cython.final
cdef class Trail:
    cdef readonly Marks marks
    cdef object _experience
    cdef list _beds, _seats, _phones

    cpdef double home_time(self, double now)
    cdef void end_quiet(self, double time)
    cdef void follow(self, Witness witness, double time, double held)
    cdef void _rouse(self, double time)
