"""Starts the agent. This file parses on any Python, so that an old one is refused in a sentence."""

import importlib
import json
import os
import sys

OLDEST = (3, 8)

if sys.version_info[:2] < OLDEST:
    refusal = "it needs Python 3.8 or later, and this is " + sys.version.split()[0] + "; name another with --python"
    os.write(1, ("\n@ttt-analyze " + json.dumps({"failed": refusal}) + "\n").encode())
    sys.exit(1)

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
config = json.loads(sys.argv[1])
way_in = "function.serve" if "expression" in config else "window.desktop" if config["windows"] else "console.game"
importlib.import_module("ttt_analyze." + way_in).main(config)
