# What a bot may take from another of its files.
import os as system
from time import time as now

CORNERS = {"a1", "c3"}
