"""Every route, and an example object for each of their parameters.

The examples come from the `examples.py` of each test folder. Its `build(request, size)` makes the
owner's objects, with SECRET in their names, and gives a value for each parameter name. Whatever a
page lists grows with `size`, and at 1 fills less than a page. For an API route that takes a body,
it also gives `"api:<function name>"`: the test client's arguments for a valid request.
"""

from importlib import import_module
from pathlib import Path

from django.urls import URLResolver, get_resolver, reverse


def routes(patterns=None, namespace=""):
    """The name of each route, with the names of its parameters."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, inner)
        else:
            yield namespace + pattern.name, list(pattern.pattern.regex.groupindex)


def example_values(request, size=1):
    values = {}
    for path in sorted(Path(__file__).parents[1].glob("*/examples.py")):
        values |= import_module(f"tests.{path.parent.name}.examples").build(request, size)
    return values


def page_urls(values):
    """The address of each route outside the API, by its name."""
    return {
        name: reverse(name, kwargs={parameter: values[parameter] for parameter in parameters})
        for name, parameters in routes()
        if not name.startswith("api:")
    }
