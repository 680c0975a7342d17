cimport cython

from .pointers cimport doubles, integers

cpdef draw_states(start, moves, draws)
@cython.locals(symbols=Py_ssize_t)
cpdef draw_symbols(emissions, states, draws)
@cython.locals(length=Py_ssize_t)
cpdef tuple count_moves(paths, lengths, Py_ssize_t states)
@cython.locals(first=Py_ssize_t)
cdef Py_ssize_t _pick(double* thresholds, Py_ssize_t count, double draw) noexcept
