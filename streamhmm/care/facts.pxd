cimport cython

from .sensors cimport Record, Witness
from .trail cimport Marks, Trail

cdef double BREATHER

@cython.final
cdef class Facts:
    cdef readonly dict witnesses
    cdef readonly list lookouts
    cdef readonly object clock, experience
    cdef readonly Marks marks
    cdef readonly Trail trail

    @cython.locals(witness=Witness)
    cdef take(self, double time, sensor, state)
    cdef void _change(self, Witness witness, double time, bint on)
    cdef void _note_rest(self, Witness witness, double time)
