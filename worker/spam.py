from compressweb.spam import evaluating, jobs
from worker.registry import register

register("spam.train", jobs.train)
register("spam.score", jobs.score)
register("spam.evaluate", evaluating.prepare)
register("spam.evaluate_part", evaluating.evaluate_part)
register("spam.gather", evaluating.gather)
register("spam.explain", evaluating.explain)
