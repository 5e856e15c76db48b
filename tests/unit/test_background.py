import psutil

from webapp import background


def test_a_build_has_a_lower_priority_and_its_errors_are_read():
    with background.start("no_such_module") as process:
        priority = psutil.Process(process.pid).nice()
        assert "No module named no_such_module" in process.stdout.read()
    if psutil.WINDOWS:
        assert priority == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert priority >= background.NICENESS
