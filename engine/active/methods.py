"""The ways to choose a question, and the classifiers that learn from the answers."""

from dataclasses import dataclass
from enum import StrEnum


class Strategy(StrEnum):
    DEFAULT = "default"
    NEAR_BOUNDARY = "near-boundary"  # Algorithm 2
    UNCERTAINTY = "uncertainty"
    CERS = "cers"  # takes no notice of the answers
    RANDOM = "random"


class Classifier(StrEnum):
    TOPICS = "topics"  # an SVM on n-grams and on the topics of the unlabelled pool
    SVM = "svm"
    BAYES = "bayes"


@dataclass(frozen=True)
class Method:
    strategy: Strategy = Strategy.DEFAULT
    classifier: Classifier = Classifier.TOPICS

    @classmethod
    def of(cls, strategy: str, classifier: str | None = None) -> Method:
        """Unless a classifier is named, the thesis's strategies have the thesis's SVM."""
        usual = Classifier.TOPICS if strategy == Strategy.DEFAULT else Classifier.SVM
        return cls(Strategy(strategy), Classifier(classifier or usual))
