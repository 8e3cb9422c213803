"""Runs the one test that is asked for, or lists the tests. unit_tests.hpp describes the files."""

import contextlib
import importlib
import os
import sys

import gauntlet_gradescope
from gauntlet_failures import Outcome, fault_of, outcome_of
from gauntlet_imports import MissingNames, StandIns
from gauntlet_plan import Plan, take_file


def list_tests(plan: Plan, framework_name: str) -> str:
    framework = importlib.import_module(framework_name)
    lines = []
    try:
        stand_ins = StandIns(plan)
        for test in framework.list_tests(plan, stand_ins):
            # Whether it is skipped may have been decided by a stand-in's answer.
            if not test.is_skipped or stand_ins.was_asked:
                lines.append(test.line())
        stand_ins.check_not_counted()
    except BaseException as error:
        lines = [fault_of(error, plan).line()]
    return "".join(line + "\n" for line in lines)


def run_test(plan: Plan, framework_name: str, test_id: str) -> str:
    framework = importlib.import_module(framework_name)
    missing = MissingNames(plan)
    try:
        outcome: Outcome = framework.run_test(plan, test_id, missing)
    except BaseException as error:
        outcome = outcome_of(error, plan)
    # A test that expects an exception must not pass because a function is missing.
    if missing.used:
        outcome = outcome_of(missing.used, plan)
    return f"{outcome.status}\n{outcome.message}"


def main() -> None:
    framework_name, request_file, report_file = sys.argv[1:]
    del sys.argv[1:]
    secret, _, test_id = take_file(request_file).partition("\n")
    plan = Plan()
    gauntlet_gradescope.install(plan)
    # A test may change the folder, or leave a mock in place of one of these.
    report_path = os.path.abspath(report_file)
    create, write, leave, own_id = os.open, os.write, os._exit, os.getpid
    process = own_id()

    text = run_test(plan, framework_name, test_id) if test_id else list_tests(plan, framework_name)
    if own_id() == process:
        report = create(report_path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
        write(report, f"{secret}\n{text}".encode(errors="backslashreplace"))
    for stream in (sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(Exception):
            if stream:
                stream.flush()
    # Neither a thread that still runs nor an exit handler belongs to the test.
    leave(0)


if __name__ == "__main__":
    main()
