"""Generated requests, valid and not, against real objects: none may be a server error."""

from collections import Counter
from contextlib import suppress
from unittest import SkipTest

import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from ninja import Schema
from schemathesis.checks import not_a_server_error

from compressweb.accounts.models import ApiToken
from tests.support.routes import example_values


def test_schemathesis_finds_no_server_error(request, owner):
    values = {name: str(value) for name, value in example_values(request).items()}
    headers = {"Authorization": f"Bearer {ApiToken.mint(owner.user, name='test')}"}
    schema = schemathesis.openapi.from_wsgi("/api/openapi.json", get_wsgi_application())
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = Counter()
    # What destroys the examples comes last.
    for operation in sorted(operations, key=lambda each: each.method.upper() == "DELETE"):
        for mode in schemathesis.GenerationMode:

            @settings(max_examples=8, phases=[Phase.generate], suppress_health_check=HealthCheck)
            @given(operation.as_strategy(generation_mode=mode))
            def send(case):
                for name in case.path_parameters or ():
                    if "-" in values[name]:  # an id: a made-up one would only ever get 404
                        case.path_parameters[name] = values[name]
                response = case.call(headers=headers)
                case.validate_response(response, checks=[not_a_server_error])
                statuses[response.status_code] += 1

            with suppress(Unsatisfiable, SkipTest):  # some routes have no invalid request
                send()
    assert statuses[200] > len(operations)
    assert statuses[400] + statuses[422] > len(operations)


def test_no_two_schemas_share_a_name():
    """One would silently stand in for the other in the docs."""
    import compressweb.api.urls  # noqa: F401

    def descendants(kind):
        return {kind, *(each for sub in kind.__subclasses__() for each in descendants(sub))}

    own = [kind for kind in descendants(Schema) if kind.__module__.startswith("compressweb")]
    assert [name for name, n in Counter(kind.__name__ for kind in own).items() if n > 1] == []
