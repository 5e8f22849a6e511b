"""Since Python 3.14, multiprocessing starts its workers through a socket, which the sandbox refuses. Forking needs none."""
import multiprocessing.context

# Unlike set_start_method, this leaves the program free to call that.
setattr(getattr(multiprocessing.context, "_default_context"), "_default_context", multiprocessing.get_context("fork"))
