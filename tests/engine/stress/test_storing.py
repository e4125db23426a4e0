import pytest

from engine.errors import InputError
from engine.models.ppm import PPM
from engine.stress.model import StressModel
from engine.stress.text import Source


@pytest.mark.parametrize("packed", [False, True])
def test_a_saved_model_gives_the_same_probabilities(model, tmp_path, packed):
    model.save(tmp_path / "model", packed=packed)
    text = "kobeda najdusiti je vrd"
    assert StressModel.load(tmp_path / "model").analyse(text) == model.analyse(text)


def test_known_words_and_clitics_are_saved(tmp_path):
    StressModel.train(["míza", "zimá", "mí"], clitics=["Mi"]).save(tmp_path / "model")
    model = StressModel.load(tmp_path / "model")
    assert model.mark("zima mi") == "zimá mi"
    assert model.analyse("zima")[0].source == Source.KNOWN


def test_another_kind_of_model_is_refused(tmp_path):
    PPM().save(tmp_path / "model")
    with pytest.raises(InputError, match="not a stress model"):
        StressModel.load(tmp_path / "model")
