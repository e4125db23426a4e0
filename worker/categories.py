from compressweb.categories import jobs
from worker.registry import register

register("categories.train", jobs.train_and_evaluate)
register("categories.apply", jobs.apply)
