import pytest

from compressweb.labelling import trainer
from compressweb.labelling.answering import retrain
from compressweb.labelling.models import Project
from engine.active import topics


@pytest.fixture
def rankings_when_prepared(monkeypatch):
    seen, find = [], topics.find

    def noting(*given):
        seen.append(Project.objects.get().ranking)
        return find(*given)

    monkeypatch.setattr(topics, "find", noting)
    return seen


def ranking_in_another_process(work):
    trainer._trainers.clear()
    Project.objects.update(ranking=[])
    retrain(Project.objects.get())
    work()
    return Project.objects.get().ranking


def test_the_first_questions_do_not_wait_for_the_classifier(project, work, rankings_when_prepared):
    work()
    [ranking] = rankings_when_prepared
    assert {reason for _, reason in ranking} == {"typical"}


def test_other_processes_use_what_the_first_found(project, me, work, rankings_when_prepared):
    me.label(24)
    work()
    first = Project.objects.get().ranking
    assert ranking_in_another_process(work) == first
    assert len(rankings_when_prepared) == 1

    project.topics_path.unlink()
    project.topics_path.write_bytes(b"damaged")
    for _ in range(2):
        assert ranking_in_another_process(work) == first
    assert len(rankings_when_prepared) == 2


def test_a_backup_leaves_out_what_can_be_found_again(project, me, work, tmp_path):
    me.label(8)
    work()
    project.copy_files(tmp_path / "copy")
    assert project.topics_path.exists()
    assert [path.name for path in (tmp_path / "copy").iterdir()] == ["model.cwm"]
