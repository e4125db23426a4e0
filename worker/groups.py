from compressweb.groups import comparing, grouping
from worker.registry import register

register("groups.sort", grouping.run)
register("groups.compare", comparing.fan_out)
register("groups.trial", comparing.run_trial)
register("groups.merge", comparing.merge)
