"""The recursions: plain loops that Cython compiles, with their C types in the .pxd beside each.

They work on bare pointers, so every size and index is checked first, as a rule by a `Trellis`.
Names imported under `if not cython.compiled` are there for readers and mypy; in C, the .pxd supplies them.
"""
