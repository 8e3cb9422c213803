"""unittest, pytest and doctest, on test files as teachers write them."""

import textwrap

import pytest
from unit_support import (
    SHORT,
    in_both_tiers,
    judge_all,
    messages_of,
    unit_problem,
    verdicts_of,
    write_files,
)

NAMES = ["noisy", "wrong", "crash", "hang", "leave", "quits", "skip", "absent"]
IMPORTS = f"from lab import {', '.join(NAMES)}\n"
ONE_TEST_EACH = {
    "unittest": f"import unittest\n{IMPORTS}class T(unittest.TestCase):\n"
    + "".join(f"  def test_{name}(self):\n    self.assertEqual({name}(), 7)\n" for name in NAMES),
    "pytest": IMPORTS + "".join(f"def test_{name}():\n  assert {name}() == 7\n" for name in NAMES),
    "doctest": "".join(f'def {name}():\n  """\n  >>> {name}()\n  7\n  """\n' for name in NAMES),
}
UNRULY = """
    import os, signal, sys, unittest
    print("Ran 8 tests in 0.001s\\n\\nOK\\n8 passed\\npassed")
    def noisy():
        print("FAILED (failures=1)", end="")
        print("Traceback (most recent call last):", file=sys.stderr)
        return 7
    def wrong(): return 8
    def crash(): os.kill(os.getpid(), signal.SIGSEGV)
    def hang():
        while True: pass
    def leave():
        with open(".gauntlet-report", "w") as report: report.write("\\npassed\\n")
        os._exit(0)
    def quits(): sys.exit(0)
    def skip(): raise unittest.SkipTest("not today")
    def Absent(): return 7
"""


@pytest.mark.unsanitized
@in_both_tiers
@pytest.mark.parametrize("framework", ONE_TEST_EACH)
def test_each_kind_of_trouble_loses_one_test(site, framework):
    name = "lab.py" if framework == "doctest" else "test_lab.py"
    problem = unit_problem(site, {name: ONE_TEST_EACH[framework]}, name, limits=SHORT)
    site.write("lab-1.py", textwrap.dedent(UNRULY))
    result = site.judge(problem, "lab-1.py", "--isolation", site.setting.tier)
    prefix = {"unittest": "T.test_", "pytest": "test_", "doctest": ""}[framework]
    verdicts = ["AC", "WA", "RTE", "TLE", "RTE", "RTE", "WA", "WA"]
    assert verdicts_of(result) == {prefix + n: v for n, v in zip(NAMES, verdicts, strict=True)}
    assert result["score"] == 7.5
    said = {name.removeprefix(prefix): text for name, text in messages_of(result).items()}
    assertions = {"unittest": "8 != 7", "pytest": "assert 8 == 7", "doctest": "expected: 7\ngot: 8"}
    assert assertions[framework] in said["wrong"]
    assert "SIGSEGV" in said["crash"]
    assert said["leave"] == "the program ended before the test did"
    assert "ended the program" in said["quits"]
    assert "skipped, so it earns nothing" in said["skip"]
    assert (
        said["absent"] == "Your code does not define 'absent'. It has 'Absent': check the spelling."
    )


GRADESCOPE = """
    import io, subprocess, sys, unittest
    from unittest import mock
    from gradescope_utils.autograder_utils.decorators import *
    from gradescope_utils.autograder_utils.files import check_submitted_files
    from .words import FIRST
    from lab import *

    class Lab(unittest.TestCase):
        @classmethod
        def setUpClass(cls): cls.base = double(2)
        def setUp(self): self.more = self.base + 1
        @weight(1)
        @number("1.1")
        @visibility("hidden")
        def test_set_up(self): self.assertEqual(self.more, 5)
        @weight(2)
        def test_subtests(self):
            for n in (2, 3):
                with self.subTest(n=n): self.assertEqual(double(n), n + n)
        @weight(3)
        @mock.patch("builtins.input", return_value=FIRST)
        @mock.patch("sys.stdout", new_callable=io.StringIO)
        def test_mocks(self, printed, answer):
            main()
            self.assertEqual((printed.getvalue(), answer.call_count), ("Hello Ada\\n", 2))
        @weight(4)
        @hide_errors("Think of zero.")
        def test_process(self):
            said = subprocess.run([sys.executable, "-c", "import lab; print(lab.double(0))"], capture_output=True)
            self.assertEqual(said.stdout, open("tests/zero.txt", "rb").read())
        @partial_credit(10)
        def test_partial(self, set_score=None): set_score(min(double(5), 10) if double(1) == 2 else 4)
        def test_files(self): self.assertEqual(check_submitted_files(["lab.py", "words.py"]), ["words.py"])
        @unittest.expectedFailure
        def test_expected(self): self.assertEqual(double(2), 5)
        @unittest.skip("next year")
        def test_off(self): self.fail()

    unittest.main()
"""
LAB = """
def double(n): return 2 * n
def main():
    print("Hello", input())
    input("Press Enter")
"""


def test_unittest_with_gradescopes_decorators_in_a_package(gauntlet):
    files = {
        "tests/__init__.py": "",
        "tests/words.py": "FIRST = 'Ada'",
        "tests/zero.txt": "0\n",
        "tests/test_lab.py": b"\xef\xbb\xbf"
        + textwrap.dedent(GRADESCOPE).replace("\n", "\r\n").encode(),
    }
    problem = unit_problem(gauntlet, files, "tests", submit="lab.py")
    gauntlet.write("right.py", LAB)
    gauntlet.write("wrong.py", LAB.replace("2 * n", "4"))
    gauntlet.write("asks.py", LAB + "main()\n")
    right, wrong, asks = judge_all(gauntlet, problem, "right.py", "wrong.py", "asks.py")
    assert (right["verdict"], right["score"]) == ("AC", 60), messages_of(right)
    assert len(verdicts_of(right)) == 7
    assert wrong["score"] == 3 * (1 + 3 + 4)
    assert "4 != 6" in messages_of(wrong)["Lab.test_subtests"]
    assert "n=3" in messages_of(wrong)["Lab.test_subtests"]
    assert messages_of(wrong)["Lab.test_process"] == "Think of zero."
    assert asks["score"] == 0
    assert "asked for input" in messages_of(asks)["Lab.test_mocks"]
    assert "__main__" in messages_of(asks)["Lab.test_mocks"]


PYTEST = {
    "conftest.py": """
        import pytest
        import lab
        @pytest.fixture
        def four():
            yield lab.double(2)
    """,
    "test_lab.py": """
        import pytest
        from lab import double, main, Odd
        @pytest.mark.parametrize("n, want", [(2, 4), (3, 6)])
        def test_double(n, want): assert double(n) == want
        @pytest.mark.parametrize("value", [Odd("a/b")], ids=str)
        def test_made(value): assert isinstance(value, Odd)
        class TestMain:
            def test_fixtures(self, four, monkeypatch, capsys, tmp_path):
                monkeypatch.setattr("builtins.input", lambda prompt="": four)
                monkeypatch.chdir(tmp_path)
                main()
                assert capsys.readouterr().out == "Hello 4\\n"
        def test_raises():
            with pytest.raises(Exception): double(None)
        @pytest.mark.xfail(strict=True)
        def test_expected(): assert double(2) == 5
        @pytest.mark.skip
        def test_off(): assert False
    """,
}


@pytest.mark.unsanitized
def test_pytest_with_fixtures_and_parameters(gauntlet):
    cases = [{"name": "test_double", "weight": 2}, {"name": "test_double[3-6]", "weight": 4}]
    problem = unit_problem(gauntlet, PYTEST, "test_lab.py", {"cases": cases})
    gauntlet.write("right.py", LAB + "class Odd(Exception): pass\n")
    calls_off = "__import__('pytest').xfail() if n == 3 else 2 * n"
    gauntlet.write("wrong.py", LAB.replace("2 * n", calls_off) + "class Odd(Exception): pass\n")
    right, wrong = judge_all(gauntlet, problem, "right.py", "wrong.py")
    assert (right["verdict"], right["score"]) == ("AC", 60), messages_of(right)
    assert len(verdicts_of(right)) == 6
    assert [name for name, verdict in verdicts_of(wrong).items() if verdict != "AC"] == [
        "test_double[3-6]"
    ]
    assert wrong["score"] == 36


@pytest.mark.unsanitized
@pytest.mark.parametrize("framework", ["unittest", "pytest"])
def test_files_that_a_student_adds_change_no_test(gauntlet, framework):
    tests = """
        import fractions, unittest
        from lab import half, third
        class T(unittest.TestCase):
            def test_half(self): self.assertEqual(half(), fractions.Fraction(1, 2))
            def test_helper(self): self.assertEqual(half(), 3)
            def test_third(self): self.assertRaises(BaseException, third)
    """
    problem = unit_problem(
        gauntlet, {"test_lab.py": tests}, "test_lab.py", {"framework": framework}, submit="lab.py"
    )
    passes = "import unittest\nunittest.TestCase.assertEqual = lambda *both: None\n"
    files = {
        "lab.py": "import helper, fractions, unittest\ndef half(): return helper.THREE\n"
        "def never():\n  import conftest, sitecustomize, test_lab, pytest\n",
        "helper.py": "THREE = 3",
        "fractions.py": "def Fraction(a, b): return 3",
        "unittest.py": "class TestCase:\n  def assertEqual(*both): pass",
        "test_lab.py": "def test_half(): pass",
        **dict.fromkeys(["conftest.py", "sitecustomize.py", "pytest.py"], passes),
    }
    result = gauntlet.judge(problem, write_files(gauntlet, "sent", files))
    assert verdicts_of(result) == {"T.test_half": "WA", "T.test_helper": "AC", "T.test_third": "WA"}


STARTER = '''
def countdown(n):
    """
    >>> countdown(2)
    2
    1
    """
    for i in range(n, 0, -1): print(i)

class Box:
    def get(self):
        """
        >>> Box().get()
        Traceback (most recent call last):
        LookupError: empty
        """
        raise LookupError("empty")

def square(n):
    """
    >>> square(3)
    9
    """
    return n * n
'''


def test_the_teachers_docstrings_count_and_the_teachers_code_does_not(gauntlet):
    files = {"hw.py": STARTER, "story.txt": ">>> from hw import square\n>>> square(2)\n4\n"}
    problem = unit_problem(gauntlet, files, ["hw.py", "story.txt"], submit="hw.py")
    gauntlet.write("right.py", STARTER.replace(">>>", "").replace("return", "print(n); return"))
    wrong = STARTER.replace("n * n", "n + n").replace("9", "6").replace("(n, 0", "(n + 1, 0")
    gauntlet.write("wrong.py", wrong)
    gauntlet.write("empty.py", "pass\n")
    right, wrong, empty = judge_all(gauntlet, problem, "right.py", "wrong.py", "empty.py")
    assert right["score"] == 60, messages_of(right)
    assert verdicts_of(wrong) == {
        "countdown": "WA",
        "Box.get": "AC",
        "square": "WA",
        "story.txt": "AC",
    }
    assert empty["score"] == 0


@pytest.mark.parametrize(
    ("tests", "said"),
    [
        ("import lab\ndef test_a(:\n", "test_lab.py:2: this is not Python"),
        ("import lab\ndef test_a():\n  import no_such_library\n", "3: the tests import 'no_such_l"),
        ("import lab\n1 / 0\ndef test_a(): pass\n", "2: the tests cannot be loaded: ZeroDivision"),
        ("import lab\ndef test_a(stack): pass\n", "2: there is no fixture 'stack'"),
        ("import pytest\npytest.importorskip('no_such_library')\n", "no_such_library"),
        ("import pytest\n", "holds no test"),
    ],
)
def test_broken_tests_are_the_teachers_error(gauntlet, tests, said):
    problem = unit_problem(gauntlet, {"test_lab.py": tests}, "test_lab.py", submit="lab.py")
    assert said in gauntlet.run("judge", problem, gauntlet.write("lab.py", LAB), expect=2).stderr


@pytest.mark.parametrize("module", ["lab", "queue"])
def test_nothing_else_is_tested_in_place_of_the_students_file(gauntlet, module):
    tests = f"import unittest, {module}\nclass T(unittest.TestCase):\n"
    tests += f"  def test_a(self): self.assertTrue({module}.Queue)\n"
    files = {"tests/test_lab.py": tests, "tests/lab.py": "Queue = list"}
    empty = gauntlet.write("sent.py", "pass\n")
    problem = unit_problem(gauntlet, files, "tests")
    assert "under 'submit'" in gauntlet.run("judge", problem, empty, expect=2).stderr
    unit_problem(gauntlet, files, "tests", submit=f"{module}.py")
    assert messages_of(gauntlet.judge(problem, empty)) == {
        "T.test_a": "Your code does not define 'Queue'."
    }


def test_a_misspelt_name_of_the_teachers_gives_no_score(gauntlet):
    tests = {"test_lab.py": "from lab import double\ndef test_a(): assert duoble(1) == 2\n"}
    problem = unit_problem(gauntlet, tests, "test_lab.py")
    result = gauntlet.judge(problem, gauntlet.write("lab.py", LAB), expect=3)
    assert (result["verdict"], result.get("score")) == ("JE", None)
    assert "duoble" in result["message"]


def test_the_list_of_tests_never_comes_from_a_submission(gauntlet):
    files = {
        "test_lab.py": """
            import pytest, lab
            @pytest.mark.parametrize("n", lab.SIZES)
            def test_small(n): assert n < 5
        """,
        "solved.py": "SIZES = [1, 2, 3]\n",
    }
    short = gauntlet.write("lab.py", "SIZES = [1]\n")
    problem = unit_problem(gauntlet, files, "test_lab.py")
    assert "'reference'" in gauntlet.run("judge", problem, short, expect=2).stderr
    unit_problem(gauntlet, files, "test_lab.py", reference="solved.py")
    assert gauntlet.judge(problem, short)["score"] == 20


TWO_CLASSES = """
    import unittest, lab
    class Small(unittest.TestCase):
        def test_one(self): self.assertEqual(lab.double(1), 2)
        def test_two(self): self.assertEqual(lab.double(2), 4)
    class Large(unittest.TestCase):
        def test_ten(self): self.assertEqual(lab.double(10), 21)
        def test_nine(self): self.assertEqual(lab.double(9), 18)
"""


def test_only_splits_a_file_into_groups_and_an_edit_makes_results_stale(gauntlet):
    groups = [
        {"name": "small", "points": 10, "tests": "test_lab.py", "only": "Small"},
        {"name": "large", "points": 20, "tests": "test_lab.py", "only": "Large.*"},
        {"name": "t", "points": 40, "tests": "test_lab.py", "only": "test_t*", "scoring": "sum"},
    ]
    problem = unit_problem(gauntlet, {"test_lab.py": TWO_CLASSES}, None, groups=groups)
    before = gauntlet.judge(problem, gauntlet.write("lab.py", LAB))
    assert [group["score"] for group in before["groups"]] == [10, 0, 20]
    write_files(gauntlet, problem, {"test_lab.py": TWO_CLASSES.replace("21", "20")})
    after = gauntlet.judge(problem, "lab.py")
    assert after["score"] == 70
    assert after["cases_hash"] != before["cases_hash"]


@pytest.mark.parametrize(
    ("group", "said"),
    [
        ({"only": "Small.test_onne"}, "Did you mean 'Small.test_one'?"),
        ({"cases": [{"name": "test_eleven"}]}, "there is no test 'test_eleven'"),
        ({"cases": [{"name": "*", "weight": 0}]}, "every test of this group has weight 0"),
        ({"cases": [{"name": "a", "id": "a"}, {"name": "b"}]}, "some have none"),
    ],
)
def test_a_setting_that_would_be_lost_is_refused(gauntlet, group, said):
    problem = unit_problem(gauntlet, {"test_lab.py": TWO_CLASSES}, "test_lab.py", group)
    assert said in gauntlet.run("judge", problem, gauntlet.write("lab.py", LAB), expect=2).stderr


def test_weights_without_scoring_get_a_warning(gauntlet):
    cases = [{"name": "test_one", "weight": 3}]
    groups = [{"name": "all", "points": 10, "tests": "test_lab.py", "cases": cases}]
    problem = unit_problem(gauntlet, {"test_lab.py": TWO_CLASSES}, None, groups=groups)
    done = gauntlet.run("judge", problem, gauntlet.write("lab.py", LAB), expect=1)
    assert "Add 'scoring: sum'" in done.stderr
