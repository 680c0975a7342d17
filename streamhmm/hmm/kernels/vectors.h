/* A function that returns `dispatched` is compiled once for each width of vector, with all that it calls
   inlined, and the loader picks the version for the processor at hand. That takes GCC and glibc on x86-64.
   Everywhere else it is an ordinary function. Cython has no syntax for attributes, hence the type. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic ignored "-Wattributes" /* Variables of the type ignore them. */
#define dispatched __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"))) Py_ssize_t
#else
#define dispatched __attribute__((flatten)) Py_ssize_t
#endif

/* Compilers vectorise long loops well and short ones erratically, so short ones work on pairs of doubles. */
typedef double Pair __attribute__((vector_size(16), aligned(8), may_alias));
