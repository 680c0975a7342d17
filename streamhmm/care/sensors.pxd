cimport cython

@cython.final
cdef class Record:
    cdef public bint on
    cdef public double down_since, missed, changed, sign, used, busy_since, openness, weight
    cdef public object fault
    cdef public bint battery_low

@cython.final
cdef class Witness:
    cdef readonly object name, kind
    cdef readonly Record record
    cdef readonly bint sees_people, off_is_life, is_bed, is_entrance, is_motion, is_mat, can_misfire
    cdef readonly bint in_bedroom, in_bathroom, serves_food, switches_itself_off
    cdef readonly double least_hold
