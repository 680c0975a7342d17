cimport cython

cdef int CHANGED, STEP, IDLE_GAP
cdef double NEVER, BLINK

@cython.final
cdef class Chronicle:
    cdef object _names, _absences, _reasons, _open
    cdef readonly object marks
    cdef list _news
    cdef Py_ssize_t _idle, _reach, _activity
    cdef long long _share_sum, _step_count
    cdef double _resumed
    cdef unsigned char[::1] _episode_marks
    cdef unsigned char[:, :] _begins, _ends, _marks
    cdef long long[::1] _steps
    cdef double[::1] _seconds
    cdef int[:, :, :, ::1] _changes
    cdef unsigned short[:, ::1] _shares

    cpdef settle(self, Py_ssize_t[::1] activities, window)
    @cython.locals(start=double, end=double, earliest=double)
    cdef _switch(self, Py_ssize_t activity, Py_ssize_t row)
    @cython.locals(reach=Py_ssize_t)
    cdef (double, double) _edges(self, Py_ssize_t new, Py_ssize_t row, double earliest)
    cdef _end(self, double time)
