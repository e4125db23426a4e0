"""Counts the queries of every page, download and API GET, on little data and on much more."""

import re
import sqlite3
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from compressweb.accounts.invitations import grant
from compressweb.accounts.models import Right
from compressweb.accounts.ownership import owned_models
from compressweb.api.site import api
from compressweb.corpora.models import Corpus
from tests.support.routes import example_values, page_urls

# Each import is stored in files of its own, which are read in turn.
LATER_IMPORT = re.compile(r"-[2-9]\.sqlite3")


@pytest.fixture
def queries_of(monkeypatch):
    """Gives the SQL behind a GET, in the database and in the SQLite files of corpora and mail."""
    in_files, connect = [], sqlite3.connect

    def traced(path, *args, **options):
        database = connect(path, *args, **options)
        if not LATER_IMPORT.search(str(path)):
            database.set_trace_callback(in_files.append)
        return database

    def get(client, url):
        in_files.clear()
        with CaptureQueriesContext(connection) as captured:
            client.get(url).getvalue()
        issued = [sql for sql in in_files if not sql.startswith("--")]  # the rest are SQLite's own
        return [query["sql"] for query in captured] + issued

    monkeypatch.setattr(sqlite3, "connect", traced)
    return get


def requests_for(values, browser, program):
    for name, url in page_urls(values).items():
        yield name, browser, url
        yield f"{name} as CSV", browser, f"{url}?format=csv"
    for path, operations in api.get_openapi_schema()["paths"].items():
        if "get" in operations:
            yield path, program, path.format(**values)


def share_everything(user):
    for model in owned_models():
        for thing in model.objects.all() if model.shared_as else ():
            grant(user, thing.pk, Right.VIEW)


def growth(few, many):
    """A line for each route that now has more queries, with the one that it repeats most."""
    lines = []
    for route, queries in many.items():
        if len(queries) > len(few[route]):
            shapes = Counter(re.sub(r"'[^']*'|\d+", "?", sql) for sql in queries)
            [(sql, times)] = shapes.most_common(1)
            lines.append(f"{route}: {len(few[route])} to {len(queries)}; {times} times {sql}")
    return lines


def test_no_route_has_more_queries_on_more_data(request, sign_in, api_client, queries_of):
    clients = {name: (sign_in(name), api_client(name)) for name in ("owner", "colleague")}

    def queries_at(size):
        values = example_values(request, size)
        share_everything(clients["colleague"][0].user)
        return {
            f"{route} for the {name}": queries_of(client, url)
            for name, pair in clients.items()
            for route, client, url in requests_for(values, *pair)
        }

    grown = growth(queries_at(1), queries_at(3))
    assert not grown, "\n".join(grown)


def test_a_query_for_each_row_is_noticed(owner, make_corpus, queries_of, monkeypatch):
    monkeypatch.setattr(Corpus, "get_absolute_url", lambda corpus: f"/{corpus.imports.count()}")
    make_corpus()
    few = {"home": queries_of(owner, "/")}
    make_corpus()
    [line] = growth(few, {"home": queries_of(owner, "/")})
    assert "COUNT(*)" in line
