import time

PATIENCE = 60


def wait_for(condition, what=None, timeout=PATIENCE):
    """The first true value of `condition()`. `what` describes a failure, and may be a function."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Gave up waiting: {what() if callable(what) else what or condition}")
        time.sleep(0.03)
    return value
