import multiprocessing
import socket


def connect(path):
    socket.socket(socket.AF_UNIX).connect(path)


def with_workers(board):
    # A manager listens on a socket, and a pool needs semaphores.
    context = multiprocessing.get_context("fork")
    with context.Manager() as manager, context.Pool(1) as pool:
        shared = manager.list(board)
        return pool.apply(str.index, ("".join(shared), "."))
