"""Describes `engine._core` to cffi: every C file here, exposing the headers in `api/`."""

import re
from pathlib import Path

from cffi import FFI

CSRC = Path("engine/csrc")  # setuptools wants paths relative to the project
HEADERS = sorted(CSRC.glob("api/*.h"), key=lambda path: (path.name != "status.h", path.name))

ffi = FFI()
for header in HEADERS:
    # Of the preprocessor, cffi understands integer constants alone.
    ffi.cdef(re.sub(r"^#(?!define \w+ +\d).*$", "", header.read_text("utf-8"), flags=re.MULTILINE))
ffi.set_source(
    "engine._core",
    "\n".join(f'#include "api/{header.name}"' for header in HEADERS),
    sources=sorted(map(str, CSRC.rglob("*.c"))),
    depends=sorted(map(str, CSRC.rglob("*.h"))),
    include_dirs=[str(CSRC)],
    libraries=["m"],
    define_macros=[("_DEFAULT_SOURCE", None)],
    # Fused multiply-add would make results depend on the processor.
    extra_compile_args=["-std=c11", "-O3", "-ffp-contract=off", "-fvisibility=hidden"],
)
