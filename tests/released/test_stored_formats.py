"""What a released version stored must open, whole, in this one.

Each release leaves a backup here, which holds the database and a file of every stored format, and
what the API answered about it. To add this version's, run with RECORD_RELEASE=1. Never remake one.
"""

import gzip
import json
import os
from pathlib import Path
from uuid import UUID

import pytest
from django.urls import reverse

from compressweb.api.site import api
from compressweb.backups import back_up, restore
from engine import VERSION
from tests.support.routes import example_values, routes

FOLDER = Path(__file__).parent
CHANGING = {"lacks_worker"}


def holds(now, then):
    """Later versions may say more, and round differently."""
    if isinstance(then, dict):
        return all(key in CHANGING or holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then, strict=True))
    return now == (pytest.approx(then, rel=1e-4, abs=1e-7) if isinstance(then, float) else then)


@pytest.fixture
def record(request, owner, api_client):
    if not os.environ.get("RECORD_RELEASE"):
        return
    values = example_values(request)
    request.getfixturevalue("work")()
    client, answers = api_client(), []
    for path, operations in api.get_openapi_schema()["paths"].items():
        for method, operation in operations.items():
            name = operation["summary"].lower().replace(" ", "_")
            if method == "get" or name in ("score_mail", "categorise_text", "mark_stress"):
                call = [method, path.format(**values), values.get(f"api:{name}", {}).get("data")]
                if (response := send(client, *call))["Content-Type"].startswith("application/json"):
                    answers.append([*call, response.json()])
    back_up(FOLDER / f"{VERSION}.tar.gz")
    values = {name: value for name, value in values.items() if isinstance(value, UUID | str | int)}
    text = json.dumps({"values": values, "answers": answers}, default=str)
    (FOLDER / f"{VERSION}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def send(client, method, url, data):
    return getattr(client, method)(url, data, content_type="application/json")


def test_every_release_opens(record, sign_in, api_client):
    backups = sorted(FOLDER.glob("*.tar.gz"))
    assert backups
    for backup in backups:
        then = json.loads(
            gzip.decompress(Path(str(backup).replace(".tar.", ".json.")).read_bytes())
        )
        restore(backup, replace=True)
        owner, client, values = sign_in("owner"), api_client(), then["values"]
        for *call, answer in then["answers"]:
            assert holds(send(client, *call).json(), answer), call
        for name, parameters in routes():
            if parameters and set(parameters) <= set(values) and not name.startswith("api:"):
                url = reverse(name, kwargs={each: values[each] for each in parameters})
                assert owner.get(url).status_code in (200, 204, 302, 405), name
