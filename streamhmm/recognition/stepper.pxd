cimport cython

cdef int BLOCK_ROWS, LULL_STEPS, STEP, HALF_STEP, DOWN
cdef dict _SHOWN

@cython.final
cdef class Stepper:
    cdef dict _columns
    cdef object _block
    cdef long long[::1] _steps
    cdef double[::1] _seconds
    cdef unsigned char[::1] _closed
    cdef unsigned char[:, :, ::1] _shown
    cdef int[:, :, :, ::1] _changes
    cdef Py_ssize_t _rows
    cdef bint _glimpses, _decided, _blind, _lulled
    cdef double _turned
    cdef long long _step, _heard
    cdef readonly Py_ssize_t available
    cdef readonly bint started
    cdef readonly double clock

    cdef bint _reach(self, double time)
    cdef bint _full(self) noexcept
    cdef bint _stepping(self) noexcept
    cdef bint _turning(self) noexcept
    @cython.locals(millisecond=int, half=int, before=int)
    cdef void _take(self, Py_ssize_t column, int shown)
    cdef void _close(self, double time) noexcept
    cdef void _copy_open_step(self, Py_ssize_t row) noexcept
