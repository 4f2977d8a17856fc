"""Our code inside a Python bot's process. Imports run down this list, never up.

window/    A game in a window: a console game whose lines are clicks
console/   A game at a console
function/  A function that is checked alone
loading    Our hooks in the user's files
tk/        Tk as data, which needs no display
state/     What the bot remembers, and the ways back to an earlier moment
watch/     What the bot uses, held against what is safe
chance/    Our dice

The other modules serve them all.
"""
