"""A bug for a worker to meet. It is in a module of its own so that the worker can import it."""

import os


def loud_failure(service, body):
    os.write(2, body)
    raise KeyError(body)
