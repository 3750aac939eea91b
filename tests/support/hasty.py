"""The `witchtable` command, with alerts, expiry and standing orders that wait only moments."""

import runpy

from witchtable.hosts.server import upkeep
from witchtable.hosts.server.alerts import courier, subscriptions, turn_alerts
from witchtable.tables import autoplay, presence

CHECK_SECONDS = 0.05
AWAY_SECONDS = 0.4
PATIENCE_SECONDS = 4
ORDER_PAUSE_SECONDS = (0.05, 0.1)

if __name__ == "__main__":
    turn_alerts.CHECK_SECONDS, turn_alerts.AWAY_SECONDS = CHECK_SECONDS, AWAY_SECONDS
    subscriptions.RETRY_SECONDS, courier.PATIENCE_SECONDS = (0.3, 0.3), PATIENCE_SECONDS
    upkeep.EXPIRY_CHECK_SECONDS = CHECK_SECONDS * 4
    presence.GRACE_SECONDS = AWAY_SECONDS * 2
    autoplay.ORDER_PAUSE_SECONDS = ORDER_PAUSE_SECONDS
    runpy.run_module("tests.support.seeded", run_name="__main__")
