/* Under GCC, a function that returns `dispatched` has all that it calls inlined. With glibc on x86-64 it is
   also compiled once for each width of vector, and the loader picks the version for the processor at hand.
   Cython has no syntax for attributes, hence the type; variables of that type ignore them. */
#if defined(__clang__)
#define dispatched Py_ssize_t
#else
#pragma GCC diagnostic ignored "-Wattributes"
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12
#define dispatched __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"))) Py_ssize_t
#else
#define dispatched __attribute__((flatten)) Py_ssize_t
#endif
#endif

/* Compilers vectorise long loops well and short ones erratically, so short ones work on pairs of doubles. */
typedef double Pair __attribute__((vector_size(16), aligned(8), may_alias));
