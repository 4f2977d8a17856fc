"""Starts the loader. This file parses on any Python, so that an old one is refused in a sentence."""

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
__import__("ttt_serve" if "expression" in config else "ttt_desktop" if config["windows"] else "ttt_console").main(
    config
)
