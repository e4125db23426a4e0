"""Text mining with data compression models. `__init__.pyi` lists the Python API.

Names are imported on first use, so that a command pays only for what it needs.
"""


def __getattr__(name: str) -> object:
    from importlib import import_module

    modules = _modules()
    if name == "__all__":
        return sorted(modules)
    if name not in modules:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(modules[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(_modules())


def _modules() -> dict[str, str]:
    """Where each exported name is defined."""
    import ast

    with open(f"{__path__[0]}/__init__.pyi", "rb") as file:  # noqa: PTH123
        stub = ast.parse(file.read())
    imports = (node for node in stub.body if isinstance(node, ast.ImportFrom))
    return {alias.name: str(node.module) for node in imports for alias in node.names}
