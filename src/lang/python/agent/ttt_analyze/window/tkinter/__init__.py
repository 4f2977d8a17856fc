"""The `Surface` of tkinter and turtle."""
