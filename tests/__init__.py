import os

# As in the product: on a busy machine, a pool of BLAS threads makes our small matrices crawl.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
