"""Compiles every module that has a .pxd beside it, and ships two top-level folders inside the package."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_namespace_packages, setup

FOLDERS = {"streamhmm": "streamhmm", "streamhmm.devices": "devices", "streamhmm.systemd": "systemd"}
SHARED = "streamhmm._memoryviews"  # Cython's support code, compiled once instead of into each module
# Nothing here may depend on the processor that builds it, or reorder arithmetic.
FLAGS = [
    "-O3",
    "-g0",
    "-fno-trapping-math",
    "-fno-math-errno",
    # Otherwise GCC unrolls Viterbi's short loops before it can vectorise them. Clang ignores this.
    "--param=max-peel-branches=7",
]

compiled = [
    Extension(
        ".".join(types.with_suffix("").parts),
        [str(source)],
        include_dirs=[str(source.parent)],
        extra_compile_args=FLAGS,
    )
    for types in sorted(Path("streamhmm").rglob("*.pxd"))
    if (source := types.with_suffix(".py")).exists()
]

# To setuptools every folder is a package, even one that holds only data.
packages = [
    package
    for root, folder in FOLDERS.items()
    for package in (root, *(f"{root}.{inner}" for inner in find_namespace_packages(folder)))
]

setup(
    packages=packages,
    package_dir=FOLDERS,
    include_package_data=True,
    ext_modules=cythonize(
        [*compiled, Extension(SHARED, ["build/_memoryviews.c"], extra_compile_args=FLAGS)],
        build_dir="build",
        shared_utility_qualified_name=SHARED,
        # The C types come from the .pxd; the annotations are for mypy. The last two spare code.
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "binding": False,
            "auto_pickle": False,
        },
    ),
)
