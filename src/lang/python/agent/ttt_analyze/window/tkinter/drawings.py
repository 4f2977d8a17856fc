"""Leaving a drawing out of the state where the game cannot read it, so that moves in any order lead to one state."""

from __future__ import annotations

import ast
import sys
from typing import Any

from ttt_analyze.chance.dice import dice
from ttt_analyze.code import called_name
from ttt_analyze.files import sources
from ttt_analyze.state.layout import layout_of
from ttt_analyze.state.stack import tree_of
from ttt_analyze.tk.canvas import Drawing

# What a canvas or a turtle answers from its drawing.
QUESTIONS = frozenset(
    """
    bbox coords find find_all find_above find_below find_closest find_enclosed find_overlapping find_withtag gettags
    itemcget itemconfig itemconfigure type call getattr
    bgcolor bgpic clone color colormode distance fillcolor filling get_poly get_shapepoly getshapes heading isdown
    isvisible mode pen pencolor pensize pos position shape shapesize tiltangle towards tracer turtles turtlesize
    undobufferentries width xcor ycor
    """.split()
)
# Beside `onclick`, these make a click depend on what lies under it.
ITEM_BINDERS = frozenset({"tag_bind", "ondrag", "onrelease"})
TURTLES = ("RawTurtle", "Turtle", "TurtleScreen", "_Screen")
# The public attributes that they have of themselves.
TURTLES_OWN = frozenset(
    """
    canvheight canvwidth currentLine currentLineItem cv drawingLineItem items screen stampItems turtle undobuffer xscale
    yscale
    """.split()
)


def reads_its_drawing(tree: ast.Module) -> bool:
    dropped = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    called = {call.func for call in calls}
    kept = (node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute) and node not in called)
    asked = (called_name(call) for call in calls if call not in dropped)
    # A method may be kept for later, but an attribute of the game's own is likelier to have the other names.
    is_kept = any(name in QUESTIONS - {"color", "pen", "shape", "type", "width", "mode"} for name in kept)
    return is_kept or not (QUESTIONS.isdisjoint(asked) and ITEM_BINDERS.isdisjoint(map(called_name, calls)))


def holds_more(screen: Any) -> bool:
    """Whether the game has put attributes of its own on the screen or its turtles."""
    names = {name for thing in (screen, *screen._turtles) for name in vars(thing)}
    return any(name[0] != "_" for name in names - TURTLES_OWN)


class Drawings:
    def __init__(self) -> None:
        self.files_read = 0
        self.are_unread = True

    def review(self, is_needed: bool, is_mid_game: bool) -> None:
        """Before each state is taken. `is_needed` if the running game has shown that they count."""
        were_left_out = layout_of(Drawing).is_inert
        trees = map(tree_of, list(sources)[self.files_read :])
        self.are_unread = self.are_unread and not is_needed and not any(map(reads_its_drawing, trees))
        self.files_read = len(sources)
        turtle = sys.modules.get("turtle")
        for kind in (Drawing, *(getattr(turtle, name) for name in TURTLES if hasattr(turtle, name))):
            layout_of(kind).is_inert = self.are_unread
        if were_left_out and not self.are_unread and is_mid_game:
            dice.distrust("it starts to read its own drawing in mid-game")
