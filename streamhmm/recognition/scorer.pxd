cimport cython

from .features cimport Features
from .observer cimport Observer, Trace

cdef int CHANGED, IN_USE, OUTCOMES, PHASES, STEP

@cython.final
cdef class Scorer:
    cdef Observer _observer
    cdef Features _features
    cdef bint _classifies
    cdef double[:, :, ::1] _logs
    cdef float[:, ::1] _inputs, _outputs
    cdef float[::1] _units

    @cython.locals(
        evidence=cython.double[:, ::1], symbols=cython.uchar[:, ::1], marks=cython.uchar[:, ::1],
        trace=Trace, symbol=int, weight=double,
    )
    cpdef score(self, Py_ssize_t rows, double[::1] hours)
    @cython.locals(seen=Features, width=Py_ssize_t, activities=Py_ssize_t, at=Py_ssize_t, half=float, value=float)
    cdef void _classify(self) noexcept
