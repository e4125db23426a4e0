from compressweb.explore import sampling
from worker.registry import register

register("explore.sample", sampling.run)
