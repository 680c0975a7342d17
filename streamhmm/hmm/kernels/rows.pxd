cimport cython

from .pointers cimport INFINITY, doubles, integers

@cython.locals(size=Py_ssize_t, valid=bint)
cpdef tuple extremes(array)
@cython.locals(size=Py_ssize_t, largest=size_t)
cpdef largest_unsigned(array)
@cython.locals(size=Py_ssize_t, columns=Py_ssize_t, worst=Py_ssize_t)
cpdef tuple worst_row(array)
@cython.locals(size=Py_ssize_t, columns=Py_ssize_t)
cpdef normalised(counts, fallback)
@cython.locals(size=Py_ssize_t, skip=Py_ssize_t)
cpdef aligned_zeros(shape)
cdef double _sum(double* values, Py_ssize_t count) noexcept nogil
