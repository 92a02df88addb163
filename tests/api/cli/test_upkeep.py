from contextlib import closing

from infrastructure.storage import schema
from infrastructure.storage.database import Database
from tests.support.server import run_dealer


def test_any_command_backs_up_before_it_migrates_or_else_refuses(new_database, tmp_path):
    url = new_database(blank=True)
    with closing(Database(url)) as database, database.atomic() as connection:
        schema.upgrade(connection, ["games"])
    refused = run_dealer("rebuild", "--database", url, DEALER_BACKUPS=str(database.file))
    assert (refused.returncode, schema.stored_revisions(database)) == (2, {"games"})
    assert "was left as it is" in refused.stderr

    upgraded = run_dealer("sign-in", "--database", url)
    [backup] = tmp_path.glob("*-backups/*-upgrade.backup")
    assert str(backup) in upgraded.stderr
    assert upgraded.stdout.startswith("http://127.0.0.1:8000/enter/")


def test_a_damaged_database_is_replaced_only_by_a_good_backup_and_is_kept(world, tmp_path):
    good, file = world.dealer.backups.take_now().path, tmp_path / "damaged.db"
    file.write_text("damaged")
    options = ("--replace", "--database", f"sqlite:///{file}")
    assert run_dealer("restore", __file__, *options).returncode == 2
    assert file.read_text() == "damaged"
    assert run_dealer("restore", good, *options).returncode == 0
    assert [each.read_text() for each in tmp_path.glob("*-replaced-*/*")] == ["damaged"]
    assert "The database: OK" in run_dealer("doctor", *options[1:]).stdout
