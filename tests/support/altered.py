"""The `witchtable` command with some limits changed, so that a test reaches them quickly."""

import json
import os
import runpy

from witchtable.core import limits

if __name__ == "__main__":
    for name, value in json.loads(os.environ["ALTERED_LIMITS"]).items():
        assert hasattr(limits, name), name
        setattr(limits, name, limits.Share(*value) if isinstance(value, list) else value)
    runpy.run_module("tests.support.seeded", run_name="__main__")
