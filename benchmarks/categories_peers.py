"""scikit-learn's SVMs as a user would run them, each in a process of its own.

Reads JSON Lines for training and for testing, and prints the labels of each test document.
"""

import json
from argparse import ArgumentParser
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

FEATURES = {
    "words": {},
    "characters": {"analyzer": "char", "ngram_range": (1, 5), "min_df": 2},
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("features", choices=FEATURES)
    parser.add_argument("training", type=Path)
    parser.add_argument("test", type=Path)
    arguments = parser.parse_args()
    training, test = (
        [json.loads(line) for line in path.read_bytes().splitlines()]
        for path in (arguments.training, arguments.test)
    )
    vectoriser = TfidfVectorizer(sublinear_tf=True, **FEATURES[arguments.features])
    rows = vectoriser.fit_transform(row["text"] for row in training)
    test_rows = vectoriser.transform(row["text"] for row in test)
    labels = [row["labels"] if "labels" in row else [row["label"]] for row in training]
    svm = LinearSVC(random_state=0)
    if all(len(own) == 1 for own in labels):
        given = svm.fit(rows, [own[0] for own in labels]).predict(test_rows)[:, None].tolist()
    else:
        binariser = MultiLabelBinarizer()
        model = OneVsRestClassifier(svm).fit(rows, binariser.fit_transform(labels))
        given = binariser.inverse_transform(model.predict(test_rows))
    for own in given:
        print(json.dumps({"labels": own}))


if __name__ == "__main__":
    main()
