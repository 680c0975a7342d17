from pathlib import Path

import streamhmm


def test_no_extension_hides_an_edit_to_its_source():
    for extension in Path(streamhmm.__file__).parent.rglob("[!_]*.so"):  # _memoryviews has no source
        name = extension.name.partition(".")[0]
        for source in (extension.with_name(f"{name}.py"), extension.with_name(f"{name}.pxd")):
            assert source.exists(), f"{extension} is left over; `make test` removes it"
            assert source.stat().st_mtime <= extension.stat().st_mtime, f"`make test` rebuilds {source}"
