import random
import tarfile

import pytest
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from playwright.sync_api import expect

from compressweb.accounts.models import User
from compressweb.backups import back_up, restore
from compressweb.backups.archive import DATABASE, unpack
from compressweb.schema import migrate
from engine.errors import InputError
from tests.labelling.people import Labeller, downloaded, start_project
from tests.support.server import environment_for, import_in_browser, run_command
from tests.support.services import database_for
from tests.support.site import stored_files
from tests.support.texts import articles


def test_a_running_default_install_moves_into_postgres(start_server, open_page, postgres, tmp_path):
    old = start_server(DATABASE_URL="")
    page = open_page(old.link)
    import_in_browser(page, articles())
    page.get_by_role("button", name="Pick more").wait_for()
    picks, path = page.locator(".ranked").inner_text(), page.url.removeprefix(old.address)
    assert run_command(old.environment, "backup", tmp_path / "all.tar.gz").returncode == 0
    assert (tmp_path / "all.tar.gz").stat().st_mode & 0o077 == 0
    refused = run_command(old.environment, "restore", tmp_path / "all.tar.gz")
    assert "holds data" in refused.stderr

    home = str(tmp_path / "new")
    new = start_server(COMPRESSWEB_HOME=home, DATABASE_URL=database_for(postgres, home))
    assert run_command(new.environment, "restore", tmp_path / "all.tar.gz").returncode == 0
    page = open_page(run_command(new.environment, "link").stdout.strip())
    page.goto(new.address + path)
    assert page.locator(".ranked").inner_text() == picks
    page.get_by_role("button", name="Pick more").click()  # new rows must not reuse old keys
    expect(page.locator(".ranked > li:visible")).to_have_count(50)

    assert run_command(new.environment, "backup", tmp_path / "back.tar.gz").returncode == 0
    assert not run_command(old.environment, "restore", "--replace", tmp_path / "back.tar.gz").stderr
    page = open_page(run_command(old.environment, "link").stdout.strip())
    page.goto(old.address + path)
    expect(page.locator(".ranked > li:visible")).to_have_count(50)


@pytest.mark.parametrize("name", ["a.py", "../../../a.py"])
def test_something_else_is_not_restored(tmp_path, name):
    with tarfile.open(tmp_path / "other.tar", "w") as archive:
        archive.add(__file__, name)
    result = run_command(environment_for(tmp_path / "home"), "restore", tmp_path / "other.tar")
    assert result.returncode == 1
    assert "is not a Compressweb backup" in result.stderr
    assert not list(tmp_path.rglob("a.py"))


@pytest.mark.parametrize("name", ["/outside", "../outside"])
def test_a_backup_with_a_file_outside_its_folder_is_refused(tmp_path, name):
    (tmp_path / "manifest.json").write_text('{"format": 1}')
    with tarfile.open(tmp_path / "all.tar", "w") as archive:
        archive.add(tmp_path / "manifest.json", "manifest.json")
        archive.addfile(tarfile.TarInfo(DATABASE))
        archive.addfile(tarfile.TarInfo(name))
    with pytest.raises(InputError, match="is not a Compressweb backup"):
        unpack(tmp_path / "all.tar", tmp_path / "unpacked")


def test_replacing_brings_labels_back_and_leaves_no_later_file(owner, corpus, work, tmp_path):
    project = start_project(owner, corpus)
    me = Labeller(owner, project)
    me.label(10)
    work()
    votes = downloaded(owner, project, "votes")
    files = {file for file in stored_files() if file.suffix != ".cache"}  # no backup has those
    back_up(tmp_path / "all.tar.gz")
    me.label(5)
    owner.post(f"{me.url}results/")
    work()
    assert set(stored_files()) > files

    restore(tmp_path / "all.tar.gz", replace=True)
    owner.force_login(owner.user)
    assert (downloaded(owner, project, "votes"), set(stored_files())) == (votes, files)


def test_a_damaged_backup_is_refused_and_changes_nothing(owner, corpus, tmp_path):
    noise = random.Random(0).randbytes(100_000)  # which gzip stores as it is
    (corpus.folder / "noise").write_bytes(noise)
    back_up(path := tmp_path / "all.tar.gz")
    content = bytearray(path.read_bytes())
    content[content.index(noise[50_000:50_008])] ^= 1
    path.write_bytes(content)
    with pytest.raises(InputError, match="is damaged"):
        restore(path, replace=True)
    assert (corpus.folder / "noise").read_bytes() == noise


def test_a_database_of_a_newer_version_is_refused(transactional_db):
    with transaction.atomic():
        MigrationRecorder(connection).record_applied("jobs", "9999_future")
        with pytest.raises(InputError, match="newer Compressweb"):
            migrate(connection, "The database")
        transaction.set_rollback(True)


def test_a_backup_into_a_missing_folder_names_it(tmp_path):
    with pytest.raises(InputError, match=r"no folder .*missing\.$"):
        back_up(tmp_path / "missing" / "all.tar.gz")


def test_a_restore_that_fails_leaves_room_for_new_rows(owner, corpus, tmp_path):
    back_up(path := tmp_path / "all.tar.gz")
    later = User.objects.create(username="later")
    (blocked := next(corpus.folder.iterdir())).unlink()
    blocked.mkdir()
    with pytest.raises(IsADirectoryError):
        restore(path, replace=True)
    assert User.objects.create(username="latest").pk > later.pk
