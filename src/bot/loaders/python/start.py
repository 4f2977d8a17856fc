"""Installs the modules given as arguments, each a name and then its source, and runs the last.

They import `typing` for the type checker only, since it would slow every start.
"""

import sys

# With -c the working folder leads the path, and its files could hide the standard library.
sys.path[:] = [entry for entry in sys.path if entry]

while (name := sys.argv.pop(1)) != "--":
    module = sys.modules[name] = type(sys)(name)
    exec(compile(sys.argv.pop(1), "<ttt-analyze>", "exec"), vars(module))
module.main()
