cimport cython

cdef double REST_STEPS, MEMORY_STEPS, ASSUMED_STEPS, ASSUMED_SIGNS, DOUBTFUL_TIME, DOUBTFUL_SIGNS, BACKWARDS
cdef double ASSUMED_HOLDS, CONTRADICTIONS, BLIPS_A_HOLD

@cython.final
cdef class Health:
    cdef readonly double longest_hold, steady
    cdef readonly bint seats, chatters, twitches, backwards, doubted
    cdef bint _brief, _stuck
    cdef double _longest_use, _in_use, _contradictions, _blips, _holds, _steps, _steps_on, _signs, _signs_on

    @cython.locals(sign=bint)
    cdef void note(self, bint was_on, bint on, bint changed, bint life_elsewhere) noexcept
    cdef bint holds(self, bint on, bint changed) noexcept
    cdef void _judge(self) noexcept

cdef double _faded(double amount, double kept) noexcept
