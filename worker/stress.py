from compressweb.stress import jobs
from worker.registry import register

register("stress.train", jobs.train)
register("stress.mark", jobs.mark)
