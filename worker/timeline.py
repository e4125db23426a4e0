from compressweb.timeline import jobs
from worker.registry import register

register("timeline.plan", jobs.plan)
register("timeline.mine", jobs.mine)
register("timeline.finish", jobs.finish)
