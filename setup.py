"""What pyproject.toml cannot say: the C extension and the computed package list."""

from setuptools import find_namespace_packages, setup

ASSETS = {f"compressweb.{folder}": folder for folder in ("templates", "static")}
CODE = find_namespace_packages(
    include=["engine*", "compressweb*", "worker*"], exclude=["engine.csrc*", "*.__pycache__"]
)

setup(
    packages=[*CODE, *ASSETS],
    package_dir=ASSETS,
    package_data={"": ["*"]} | {name: ["**/*"] for name in ASSETS},
    include_package_data=False,
    cffi_modules=["engine/csrc/build.py:ffi"],
    options={"bdist_wheel": {"py_limited_api": "cp315"}},
)
