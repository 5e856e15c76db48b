import json
from contextlib import redirect_stdout
from io import StringIO
from random import Random

import pytest

from tests.unit.tracing.programs import TEXTBOOK
from webapp.runner import limits
from webapp.runner.runs import describe, run
from webapp.runner.validation import BoundedReplay, InvalidReply, checked_trace
from webapp.tracing.contents import Contents
from webapp.tracing.tracer import trace

ODD = [None, True, -1, 0, 1, 2, 10**30, 1.5, "", "x", "list", "set", [], [[]], [0, 0], {}]
ODD += [{"ref": 0}, {"ref": 1}, {"ref": 999}, {"ref": "0"}, {"repr": ""}, {"repr": 1}]


def slots(data):
    for key in range(len(data)) if isinstance(data, list) else list(data):
        yield data, key
        if isinstance(data[key], list | dict):
            yield from slots(data[key])


def replay_everything(replay):
    for number in range(replay.last + 1):
        step = replay[number]
        repr((step.value, step.variables, step.counts, replay.returned, list(step.stack())))
        for name in step.names():
            contents = Contents.named(step, name)
            repr((contents.values, contents.reads, contents.writes))


@pytest.mark.parametrize("name", ["dijkstra", "a class", "aliases and escaped methods"])
def test_whatever_passes_validation_replays(name):
    with redirect_stdout(StringIO()):
        text = json.dumps(trace(TEXTBOOK[name]))
    random, passed = Random(name), 0
    for _ in range(500):
        data = json.loads(text)
        # Each log is as likely as any other, though most of the numbers are in the steps.
        log = random.choice([each for each in data if each])
        owner, key = random.choice(list(slots(log)))
        if random.random() < 0.2:
            del owner[key]
        else:
            owner[key] = random.choice(ODD)
        try:
            checked = checked_trace(data, 30)
        except InvalidReply:
            continue
        replay_everything(BoundedReplay(checked))
        passed += 1
    assert 50 < passed < 450


def test_a_program_that_spoils_its_own_record_gets_a_message():
    found = run("a = [1]\nglobals()['.heap'].changes.append((0, 5, 5))\na.append(1)")
    assert found.is_cut
    replay_everything(found.replay)
    spoiled = run("import sys\nsys.modules['webapp.runner.guest.main'].encode = lambda _: '[]'")
    assert describe(spoiled.error) == limits.UNREADABLE
