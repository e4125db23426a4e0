from collections.abc import Callable
from pkgutil import resolve_name

from compressweb.jobs.attempt import Attempt
from worker.registry import register


def _lazily(name: str) -> Callable[[Attempt], None]:
    """These modules import SciPy, which would delay every worker's start."""
    return lambda attempt: resolve_name(f"compressweb.labelling.{name}")(attempt)


register("labelling.learn", _lazily("training:learn"))
register("labelling.predict", _lazily("training:predict_all"))
register("labelling.keep", _lazily("training:keep_as_categoriser"))
register("labelling.compare", _lazily("comparing:fan_out"))
register("labelling.repeat", _lazily("comparing:run_repeat"))
register("labelling.merge", _lazily("comparing:merge"))
