"""Tk as data, under Python's own tkinter. It needs no display."""
