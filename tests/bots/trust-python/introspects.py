# Does to the things that we stand in for what libraries do to them. Each assertion holds in plain Python.
import copy, functools, inspect, os, pickle, random, subprocess, time, types


@functools.lru_cache(maxsize=None)
def double(number):
    """Twice as much."""
    return 2 * number


class Holder:
    pause, run = time.sleep, subprocess.run


assert isinstance(double, functools._lru_cache_wrapper) and not isinstance(len, functools._lru_cache_wrapper)
assert double(number=2) == 4 and double.cache_info().misses == 1 and double.__doc__ == "Twice as much."
assert not hasattr(double.__wrapped__, "__wrapped__") and pickle.loads(pickle.dumps(double)) is double
assert functools.lru_cache(typed=True)(abs)(-1) == functools.lru_cache(lambda: 1)() == 1

for function in (time.sleep, os.system, subprocess.run, subprocess.call, functools.lru_cache):
    assert pickle.loads(pickle.dumps(function)) is copy.deepcopy(function) is function
    assert function.__doc__ and inspect.isroutine(function) and function.__name__ in repr(function)
assert isinstance(time.sleep, types.BuiltinFunctionType) and inspect.isfunction(subprocess.run)
assert "check" in inspect.signature(subprocess.run).parameters and subprocess.run.__code__.co_name == "run"
assert Holder().pause(0) is None and inspect.ismethod(Holder().run)
assert subprocess.run(args=["clear"]).args == ["clear"]
assert copy.deepcopy(random.random) is random.random and random.seed.__name__ == "seed"
assert list(inspect.signature(random.seed).parameters) == ["a", "version"]
random.seed(a=1)
random.setstate(state=random.getstate())
assert round(random.random(), 3) == 0.134
try:
    time.sleep(-1)
    raise AssertionError
except ValueError:
    pass

marks, none = {"X"}, set()
assert type(marks) is type(none) is set and isinstance(marks, set) and type(frozenset(marks)) is frozenset
assert [repr(it) for it in (marks, none, frozenset(marks))] == ["{'X'}", "set()", "frozenset({'X'})"]
assert pickle.loads(pickle.dumps(marks)) == copy.deepcopy(marks) == copy.copy(marks) == set.union(none, marks)
assert marks.__class__ is set and {frozenset("XO"): 1}[frozenset("OX")]


def move(board):
    return board.index(".")
