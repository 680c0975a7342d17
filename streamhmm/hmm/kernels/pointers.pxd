# The little that has no spelling in Python. It is inlined into each kernel.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport INFINITY, exp, log

cdef extern from "vectors.h":
    ctypedef Py_ssize_t dispatched
    ctypedef double Pair

# Where an array of exactly `size` bytes lies, or NULL for None. The caller keeps the array alive.
cdef inline void* _address(array, Py_ssize_t size) except? NULL:
    cdef Py_buffer view
    if array is None:
        return NULL
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* address = view.buf
    cdef bint fits = view.len == size
    PyBuffer_Release(&view)
    if not fits:
        raise ValueError(f"an array of shape {array.shape} does not fit the model and its steps")
    return address

cdef inline double* doubles(array, Py_ssize_t count) except? NULL:
    return <double*>_address(array, count * sizeof(double))

cdef inline Py_ssize_t* integers(array, Py_ssize_t count) except? NULL:
    return <Py_ssize_t*>_address(array, count * sizeof(Py_ssize_t))

cdef inline Pair* as_pairs(double* values) noexcept nogil:
    return <Pair*>values

cdef inline Py_ssize_t lookup(Py_ssize_t* indices, Py_ssize_t step, Py_ssize_t default) noexcept nogil:
    return indices[step] if indices else default
