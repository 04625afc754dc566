import time


def eventually(condition, patience=60):
    """Gives the condition's first true value. The patience is there to end a failing test, not to time it."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return value
