"""Keeps a sample of each format that this release writes: `python -m tests.formats.keep`.

A sample that is already kept is never written again, for it stands for what people have saved.
"""

import contextlib
import json
import tempfile
from pathlib import Path

import witchtable
from witchtable.core.profile import undamaged
from witchtable.core.records import FORMAT
from witchtable.games.shroud.table.actions import SaveParagraph
from witchtable.games.shroud.table.new_stories import import_story
from witchtable.storage import backups, schema
from witchtable.storage.alert_store import AlertStore, Subscription
from witchtable.storage.people_store import Device, PeopleStore, Person, RecoveryCode
from witchtable.storage.profile_store import ProfileStore
from witchtable.tables import backup_file, seating, timers
from witchtable.tables.acting import act
from witchtable.tables.actions import Configure, Move, NewTable
from witchtable.tables.keys import Visitor, hashed
from witchtable.tables.local import Saves
from witchtable.tables.opening import new_table, open_table
from witchtable.tables.policy import policy_at
from witchtable.tables.setup import Hosting, Setup, at_the_terminal

HERE = Path(__file__).parent
(ANNS_PROFILE,) = undamaged([(HERE / "profile-1.json").read_text("utf-8")])
RECORDS = HERE.parent / "records"
ANN, BO = Visitor(hashed("ann")), Visitor(hashed("bo"))

# Since the database's second version. Ann has lost her first device, and goes on with a phone.
PHONE_KEY, RECOVERY_CODE = "p" * 43, "W1TCH7AB1E0123456789"
ANNS_DEVICES = Person(
    "ann",
    (
        Device(ANN.key_hash, "Firefox on Linux", 1.0, 2.0, removed=True),
        Device(hashed(PHONE_KEY), "Safari on an iPhone", 3.0, 4.0, knows_code=True),
    ),
    (RecoveryCode(hashed(RECOVERY_CODE), 5.0),),
)
BOS_ALERTS = {BO.key_hash: Subscription("https://push.invalid/bo", "a public key", "a secret")}


def facts(store):
    """What must still be true of a sample database in every later release."""
    return [_facts_of(store.read(each.id).table()) for each in store.listings()[::-1]]


def story_of(game):
    """The same, for a record."""
    return {"entries": game.position, "summary": json.loads(json.dumps(game.summary()))}


def _facts_of(table):
    setup = table.setup
    return {
        "number": table.id,
        "codes": [table.code, setup.hosting.watch_code],
        "players": [[each.name, list(each.seats), list(each.key_hashes)] for each in setup.players],
        "bots": sorted(setup.bots),
        "timer": setup.house_rules.timer,
        "receipts": sorted(table.receipts.values()),
        "texts": [entry.text for entry in table.game.entries() if hasattr(entry, "text")],
        **story_of(table.game),
    }


def _tables():
    finished = witchtable.load(RECORDS / "covens-coven.json")
    yield new_table(
        finished, Setup(players=at_the_terminal([0]), bots={1: "steady"}, hosting=Hosting(seed=1))
    )

    cards = open_table(NewTable("covens", {"towns": 3}, seat=1, name="Ann", timer=86400), ANN)
    seating.take_seat(cards, BO, 2, "Bo")
    seating.start(cards)
    policy_at(cards).settle()
    nomination = {"do": "nominate", "seat": 1, "first": 2}
    act(cards, ANN, Move(nomination, "first", policy_at(cards).turn(1)), bool)
    timers.set_deadlines(cards, 0)
    yield cards

    story = import_story((RECORDS / "shroud-two-witches.json").read_bytes(), ANN)
    act(story, ANN, SaveParagraph("last", 0, 'The moon said "no".\nÉowyn drew 🜏.'), bool)
    act(story, ANN, Configure(readable=True), bool)
    yield story


def _add_devices(database):
    PeopleStore(database).save(ANNS_DEVICES)
    ProfileStore(database).replace(ANN.hashes, {}, ANN.key_hash, ANNS_PROFILE.text())
    alerts = AlertStore(database)
    alerts.signing_key(lambda: "a signing key")
    alerts.subscribe(BO.key_hash, BOS_ALERTS[BO.key_hash])
    alerts.note_alert(2, 2, "2:0")


def keep_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


def _keep_everything(store):
    path = HERE / f"everything-{backup_file.FORMAT}.json"
    writer = backup_file.BackupWriter(ANN, ANNS_PROFILE)
    if not path.exists():
        cards = open_table(
            NewTable("covens", seat=1, start=True, bots="steady", pace="instant"), ANN
        )
        policy_at(cards).settle()
        store.save([cards, [*_tables()][-1]])
        for listing in store.listings(ANN.hashes):
            writer.add(store.read(listing.id))
        path.write_bytes(writer.file())


def main():
    database = HERE / f"database-{schema.REVISION}.db"
    with tempfile.TemporaryDirectory() as folder:
        location, tables = str(Path(folder, "saves.db")), list(_tables())
        with contextlib.closing(Saves(location)) as store:
            store.save(tables)
            _add_devices(store.sql.database)
            if not database.exists():
                backups.back_up(location, database)
                keep_json(database.with_suffix(".facts.json"), facts(store))
        with contextlib.closing(Saves(str(Path(folder, "device.db")))) as store:
            _keep_everything(store)
    for game in (tables[0].game, tables[2].game):
        rules = json.loads(game.record())["rules"]
        record = HERE / f"record-{FORMAT}-{game.name}-{rules}.json"
        if not record.exists():
            record.write_text(game.record(), "utf-8")
            keep_json(record.with_suffix(".facts.json"), story_of(game))


if __name__ == "__main__":
    main()
