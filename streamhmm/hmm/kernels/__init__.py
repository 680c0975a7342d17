"""The recursions: plain loops that Cython compiles, with their C types in the .pxd beside each.

They work on bare pointers, and take only a `Trellis`, which has checked every size and index.
Names imported under `if not cython.compiled` are there for readers and mypy; in C, the .pxd supplies them.
"""
