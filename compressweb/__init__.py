"""Text mining with data compression models: the Python API.

Names are imported on first use, so that a command pays only for what it needs.
"""

lazy from compressweb.categories.estimator import TextClassifier
lazy from compressweb.readers import Columns, DateOrder, Document, ReadOptions, read
lazy from compressweb.readers.lexicon import LexiconColumns, read_lexicon
lazy from compressweb.spam.filter import SpamFilter
lazy from compressweb.stress.starter import mark_stress
lazy from engine.active.methods import Method, Strategy
lazy from engine.active.simulation import Simulation
lazy from engine.categories.categoriser import Categoriser, Explanation, Ranked
lazy from engine.errors import InputError
lazy from engine.groups.clustering import Clustering, Group, cluster, nearest_picks
lazy from engine.groups.comparison import compare_seedings
lazy from engine.groups.settings import Seeding
lazy from engine.models.ctw import CTW
lazy from engine.models.dmc import DMC
lazy from engine.models.ppm import PPM
lazy from engine.progress import Progress
lazy from engine.sampling import Keyword, Pick, Sampler, sample
lazy from engine.stress.evaluation import evaluate_stress
lazy from engine.stress.method import StressMethod
lazy from engine.stress.model import StressModel
lazy from engine.timeline import Period, news_timeline

__all__ = [
    "CTW",
    "DMC",
    "PPM",
    "Categoriser",
    "Clustering",
    "Columns",
    "DateOrder",
    "Document",
    "Explanation",
    "Group",
    "InputError",
    "Keyword",
    "LexiconColumns",
    "Method",
    "Period",
    "Pick",
    "Progress",
    "Ranked",
    "ReadOptions",
    "Sampler",
    "Seeding",
    "Simulation",
    "SpamFilter",
    "Strategy",
    "StressMethod",
    "StressModel",
    "TextClassifier",
    "cluster",
    "compare_seedings",
    "evaluate_stress",
    "mark_stress",
    "nearest_picks",
    "news_timeline",
    "read",
    "read_lexicon",
    "sample",
]
