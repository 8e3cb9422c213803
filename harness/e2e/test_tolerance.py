"""A tolerance restores what the student's own compiler did, and never makes a wrong program right."""

import pytest

from support import needs

pytestmark = pytest.mark.unsanitized

STDIO = "#include <stdio.h>\n"
STD = "#include <algorithm>\n#include <cstdio>\n#include <numeric>\nusing namespace std;\n"
READ = 'long long a, b; scanf("%lld %lld", &a, &b);'
SUMS = [("2 3\n", "5\n"), ("-7 4\n", "-3\n")]
PRODUCT = [("99991 99989\n", "9998000099\n")]


def printing(value):
    return f'int main() {{ {READ} printf("%lld\\n", (long long)({value})); }}\n'


def c_main(body, head=STDIO):
    return f"{head}int main() {{ {body} return 0; }}\n"


def judge(gauntlet, files, cases=SUMS):
    for name, text in files.items():
        gauntlet.write(f"work/{name}", text)
    submission = f"work/{next(iter(files))}" if len(files) == 1 else "work"
    return gauntlet.judge(gauntlet.plain_problem(cases), submission)


def rows(**named):
    return [pytest.param(*values, id=name) for name, values in named.items()]


# fmt: off
# For the input "4 6", the library's function would give the answer, and the student's does not.
WRONG_FUNCTIONS = rows(
    lcm=({"a.cpp": STD + "int lcm(int a, int b) { return a * b; }\n" + printing("lcm(a, b)")}, "12", "WA"),
    gcd_and_a_fix_that_fails=({"a.cpp": STD + "int gcd(int a, int b) { return 1; }\nint freopen(int, FILE*);\n" + printing("gcd(a, b)")
                               + "struct F { int freopen(int, FILE*); int f() { return this->freopen(0, stdin); } };"}, "2", "WA"),
    in_a_namespace=({"a.cpp": STD + "namespace { int midpoint(int a, int b) { return a; } }\n" + printing("midpoint(a, b)")}, "5", "WA"),
    one_parameter=({"a.cpp": "#include <bit>\n" + STD + "int popcount(int a) { return 0; }\n" + printing("popcount((unsigned)b)")}, "2", "WA"),
    in_another_file=({"a.cpp": STD + '#include "m.h"\n' + printing("gcd(a, b)"), "m.h": "int gcd(int, int);",
                      "m.cpp": "int gcd(int a, int b) { return 1; }"}, "2", "WA"),
    built_into_c=({"a.c": STDIO + "int abs(int a) { return a; }\n" + printing("abs(a - b)")}, "2", "WA"),
    defined_too_late=({"a.cpp": STDIO + printing("max(a, b)") + "int max(int a, int b) { return a; }"}, "6", "CE"),
)

RIGHT_FUNCTIONS = rows(
    calls_the_library_too=(STD + "long long gcd(long long* v) { return gcd(v[0], v[1]); }\n" + printing("gcd(new long long[2]{a, b})"),),
    for_its_own_class=(STD + "struct N { long long v; N(long long v) : v(v) {} };\nN gcd(N a, N b) { return gcd(a.v, b.v); }\n" + printing("gcd(N(a), N(b)).v"),),
    for_another_type=(STD + "int gcd(int* a, int* b) { return 0; }\n" + printing("gcd(a, b)"),),
    beside_a_member=("#include <string>\n" + STD + "int size(string s) { return s.size(); }\n" + printing('size("ab")'),),
)

OVERFLOWS = rows(
    read_with_d=(c_main('long a, b; a = b = 0; scanf("%d %d", &a, &b); printf("%ld", a + b);'), [("-5000000000 1\n", "-4999999999\n")]),
    product_of_longs=(c_main('long a = -1, b = -1; scanf("%d %d", &a, &b); printf("%ld", a * b);'), PRODUCT),
    printed_with_I64d=(c_main('long a, b; scanf("%ld %ld", &a, &b); printf("%I64d", (long long)(a * b));'), PRODUCT),
    only_for_windows=(c_main('int a, b; scanf_s("%d %d", &a, &b); printf("%ld", 1L * a * b);'), PRODUCT),
    sum_of_atol=(c_main('printf("%I64d", (long long)(atol("2000000000") + atol("2000000000")));', STDIO + "#include <stdlib.h>\n"), [("", "4000000000\n")]),
    strcpy_s=(c_main('char s[99]; strcpy_s(s, 3, "abc"); puts(s);'), [("", "abc\n")]),
    gets_s=(c_main("char s[99]; gets_s(s, 3); puts(s);"), [("abc\n", "abc\n")]),
    scanf_s=(c_main('char s[99]; scanf_s("%s", s, 3); puts(s);'), [("abc\n", "abc\n")]),
)

RESTORED = rows(
    find=("#include <iostream>\nusing namespace std;\nint find(int x) { return x; }\n"
          'int main() { string s = "x5"; cout << find(*find(s.begin(), s.end(), 53) - 48); }', "<algorithm> added"),
    remove=('#include <iostream>\nusing namespace std;\nint main() { string s = "x5"; s.erase(remove(s.begin(), s.end(), 120), s.end()); cout << s; }', "<algorithm> added"),
    itoa_s=(c_main('char s[9], t[9]; _itoa_s(5, s, 10); _itoa_s(5, t, 4, 2); sprintf_s(t, "%s", s); strcat_s(t, ""); puts(t);'), "_itoa_s"),
    main_calls_main=(STDIO + 'int n;\nvoid again();\nvoid main() { if (++n < 5) return again(); printf("%d", n); }\nvoid again() { main(); }', "void main"),
    long_of_windows=(c_main('unsigned long int u = 1UL; long a = 0, b = 0; long long c = 0; sscanf("-2 7", "%d %d", &a, &b); printf("%lld", a + b * (long)u + c);'), "32 bits"),
    long_made_wide=(c_main('long a = 5000000000; printf("%I64d", a / 1000000000);', STDIO + "#define long long long\n"), "%lld"),
    format_in_parts=(c_main('long a = -5; printf("%" F, -a);', STDIO + '#include <conio.h>\n#define F "ld"\n'), "32 bits"),
    pause_after_a_lambda=(STDIO + '#include <conio.h>\nint main() { struct P { int f() { return 2; } } p; auto g = [](int a) -> int { return a; }; printf("%d", p.f() + g(3)); return getch(); }', "return 0"),
    portable=("#if defined(_MSC_VER)\n__int64 x;\n#endif\n" + c_main('long a = 5000000000; printf("%ld", a / 1000000000);', ""), "<cstdio>"),
    long_of_linux=(c_main('long a = 5000000000; int none = 0; printf("%.ld%ld", none, a / 1000000000);'), ""),
)

EXPLAINED = rows(
    header=('#include "Fraction.h"\nint main() {}', "Line 1 includes Fraction.h, which was not handed in"),
    for_variable=(c_main("for (int i = 0; i < 2; i++);\nfor (i = 0; i < 2; i++);"), "Line 3 uses i after the for loop"),
    late_function=(c_main("f();") + "void f() {}", "Line 2 calls f before it is declared"),
    microsoft=(c_main("char s[9]; _strset_s(s, 9, 0);"), "calls _strset_s, which is not standard"),
    temporary=("void f(int&);\n" + c_main("f(1 + 1);", ""), "const reference"),
)

PAUSES = rows(
    shows_the_answer=("input(a + b)", "AC"),
    shows_a_formatted_answer=('input(f"{a + b}")', "AC"),
    shows_a_fixed_answer=('if a > 0: input("5")\nelse:\n    input("-3")', "AC"),
    shows_the_answer_and_pauses=('input(a + b)\ninput("Press Enter")', "AC"),
    shows_more_than_the_answer=("print(a + b)\ninput(a - b)", "WA"),
    crashes=("print(a + b)\ninput(1 / 0)", "RTE"),
    is_its_own_function=('def input(text): print(text)\nprint(a + b)\ninput("more")', "WA"),
)
# fmt: on


@pytest.mark.parametrize(("files", "answer", "verdict"), WRONG_FUNCTIONS)
def test_no_build_replaces_a_function_of_the_student(gauntlet, files, answer, verdict):
    assert judge(gauntlet, files, [("4 6\n", answer)])["verdict"] == verdict


@pytest.mark.parametrize(
    ("header", "call", "verdict", "in_doubt"),
    [
        ("cstdio", "max(a, b)", "WA", True),
        ("cstdio", "max((int)a, (int)b)", "WA", False),
        # Here the student's own header has std::max, which every compiler calls.
        ("string", "max(a, b)", "AC", False),
    ],
)
def test_an_added_header_takes_no_call_from_the_student(gauntlet, header, call, verdict, in_doubt):
    own = f"#include <{header}>\nusing namespace std;\nint max(int a, int b) {{ return a; }}\n"
    source = own + printing(f"sort(&a, &a), {call}")
    result = judge(gauntlet, {"a.cpp": source}, [("4 6\n", "6")])
    assert (result["verdict"], "flags" in result) == (verdict, in_doubt)


@pytest.mark.parametrize(("source",), RIGHT_FUNCTIONS)
def test_a_call_that_the_own_function_cannot_take_goes_to_the_library(gauntlet, source):
    assert judge(gauntlet, {"a.cpp": source}, [("4 6\n", "2")])["verdict"] == "AC"


@pytest.mark.parametrize(("source", "cases"), OVERFLOWS)
def test_no_build_repairs_an_overflow(gauntlet, source, cases):
    assert judge(gauntlet, {"a.c": source}, cases)["verdict"] in {"WA", "RTE"}


@pytest.mark.parametrize(("source", "note"), RESTORED)
def test_what_the_students_compiler_did_is_restored(gauntlet, source, note):
    result = judge(gauntlet, {"a.cpp": source}, [("", "5\n")])
    notes = " ".join(result.get("notes", []))
    assert result["verdict"] == "AC", result
    assert note in notes if note else not notes


@pytest.mark.parametrize(("source", "words"), EXPLAINED)
def test_the_rest_is_explained(gauntlet, source, words):
    result = judge(gauntlet, {"a.cpp": source})
    assert (result["verdict"], result.get("notes")) == ("CE", None)
    assert words in result["message"]


def test_an_error_quotes_only_what_the_student_wrote(gauntlet):
    line = 'void main() { fflush(stdin); printf("%I64d", oops); }'
    output = judge(gauntlet, {"a.cpp": f'#include "Stdio.h"\n{line}\n'})["compiler_output"]
    assert line in output and "gauntlet" not in output


@pytest.mark.parametrize(
    ("cases", "flushed"),
    [
        ([("2 3\n", "5"), ("2 x\n3 y\n", "5"), ("1 x\n1\n", "2")], True),
        ([("2 3\n", "5"), ("2 x\n3 y\n", "5"), ("1 1\n", "2")], False),
    ],
)
def test_one_build_counts_for_all_cases_and_gives_the_notes(gauntlet, cases, flushed):
    body = 'int a, b = 0; scanf("%d", &a); fflush(stdin); scanf("%d", &b); printf("%d", a + b);'
    result = judge(gauntlet, {"a.c": c_main(body)}, cases)
    assert round(result["score"]) == 67
    assert ("fflush" in " ".join(result.get("notes", []))) == flushed


@needs("python3")
@pytest.mark.parametrize(("ending", "verdict"), PAUSES)
def test_a_last_input_hides_only_a_fixed_prompt(gauntlet, ending, verdict):
    source = f"import sys\na, b = map(int, sys.stdin.readline().split())\n{ending}\n"
    assert judge(gauntlet, {"a.py": source})["verdict"] == verdict


@needs("python3")
def test_python_reads_and_prints_numbers_of_any_length(gauntlet):
    source = f"print(int(input()) + {'1' * 5000})"
    assert judge(gauntlet, {"a.py": source}, [("7" * 5000, "8" * 5000)])["verdict"] == "AC"


def test_a_reference_keeps_the_answers_that_locks_hold(gauntlet):
    gauntlet.write("p/ref.cpp", STD + "int gcd(int, int) { return 1; }\n" + printing("gcd(a, b)"))
    case = '{name: one, text: "12 18\\n"}'
    groups = f"groups: [{{name: all, points: 1, cases: [{case}]}}]"
    gauntlet.write("p/gauntlet.yaml", f"format: gauntlet-problem/1\nreference: ref.cpp\n{groups}\n")
    assert gauntlet.judge("p", gauntlet.write("six.py", "print(6)"))["verdict"] == "AC"


def test_a_failure_that_a_newer_compiler_would_not_have_is_not_settled(gauntlet):
    source = (
        STD + "int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }\n" + printing("gcd(a, b)")
    )
    for answer, unsettles in (("5000000000\n", [True]), ("7\n", [])):
        result = judge(gauntlet, {"a.cpp": source}, [("5000000000 0\n", answer)])
        assert result["verdict"] == "WA"
        assert [flag["unsettles"] for flag in result.get("flags", [])] == unsettles


def test_an_answer_in_a_legacy_encoding_is_not_the_students_fault(gauntlet):
    result = judge(gauntlet, {"a.py": "print('是')"}, [("", "是\n".encode("gbk"))])
    [flag] = result["flags"]
    assert "not in UTF-8" in flag["text"] and flag["unsettles"] and flag["for_class"]
