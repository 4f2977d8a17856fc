"""Tells where this Python and its packages are. It runs with the user's rights, and parses on any Python."""

import compileall
import os
import site
import sys

OLDEST = (3, 8)

# In the sandbox the agent's folder is read-only, so each start would compile it again.
if sys.version_info[:2] >= OLDEST:
    compileall.compile_dir(os.path.dirname(os.path.abspath(__file__)), quiet=2)

lists = {
    "executable": [sys.executable],
    "prefix": [sys.prefix, getattr(sys, "base_prefix", sys.prefix)],
    "user-base": [site.USER_BASE or ""],
    "path": sys.path[1:],
}
for name, paths in lists.items():
    sys.stdout.write("".join("\n" + name + "=" + path + "\n" for path in paths))
