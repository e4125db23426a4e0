"""Text mining with data compression models. What this module exports is the Python API.

Names are imported on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import Any

_EXPORTS = {
    "compressweb.categories.estimator": "TextClassifier",
    "compressweb.readers": "Columns DateOrder Document ReadOptions read",
    "compressweb.readers.lexicon": "LexiconColumns read_lexicon",
    "compressweb.spam.filter": "SpamFilter",
    "compressweb.stress.starter": "mark_stress",
    "engine.active.methods": "Method Strategy",
    "engine.active.simulation": "Simulation",
    "engine.categories.categoriser": "Explanation Ranked",
    "engine.errors": "InputError",
    "engine.groups.clustering": "Clustering Group cluster nearest_picks",
    "engine.groups.comparison": "compare_seedings",
    "engine.groups.settings": "Seeding",
    "engine.models.ctw": "CTW",
    "engine.models.dmc": "DMC",
    "engine.models.ppm": "PPM",
    "engine.progress": "Progress",
    "engine.sampling": "Keyword Pick Sampler sample",
    "engine.stress.evaluation": "evaluate_stress",
    "engine.stress.method": "StressMethod",
    "engine.stress.model": "StressModel",
    "engine.timeline": "Period news_timeline",
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
