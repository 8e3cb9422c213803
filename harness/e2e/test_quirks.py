"""Programs as students hand them in. Each one here was written for the purpose, and adds two numbers."""

import io
import subprocess
import zipfile

import pytest
from classroom import zipped

from support import SUM_C, cases_of, needs

pytestmark = pytest.mark.unsanitized

BIG = [("4000000000 5000000000\n", "9000000000\n"), ("-1 -2\n", "-3\n")]
STDIO = "#include <stdio.h>\n"
ADD = 'long long a, b; scanf("%lld %lld", &a, &b); printf("%lld\\n", a + b);'
ADD_STREAMS = "long long a, b; cin >> a >> b; cout << a + b << endl;"
ADD_JAVA = (
    "var in = new java.util.Scanner(System.in); System.out.println(in.nextLong() + in.nextLong());"
)
JAVA_MAIN = f"public static void main(String[] args) {{ {ADD_JAVA} }}"
ADD_PYTHON = "print(sum(map(int, input().split())))\n"


def main(before="", body=ADD, head=STDIO):
    return f"{head}int main() {{ {before} {body} return 0; }}\n"


@pytest.fixture
def judge(gauntlet):
    """Judges a source, or a folder given as a map of them, and checks that no file was changed."""

    def run(name, source, cases=BIG, strict=False, mode=None):
        listed = ", ".join(
            f"{{name: c{n}, input: {n}.in, answer: {n}.ans}}" for n in range(1, len(cases) + 1)
        )
        problem = gauntlet.plain_problem(cases)
        gauntlet.write(
            "problem/gauntlet.yaml",
            f"format: gauntlet-problem/1\nstrict: {strict}\ngroups: [{{name: all, points: 100, cases: [{listed}]}}]",
        )
        files = (
            {f"{name}/{part}": text for part, text in source.items()}
            if isinstance(source, dict)
            else {name: source}
        )
        written = {
            path: path.read_bytes()
            for path in (gauntlet.write(*file, mode) for file in files.items())
        }
        result = gauntlet.judge(problem, name)
        assert written == {path: path.read_bytes() for path in written}
        return result

    return run


def notes_of(result):
    return " | ".join(result.get("notes", []))


def case(identifier, *values, **options):
    return pytest.param(*values, id=identifier, **options)


JAVA = {"marks": needs("javac")}
PYTHON = {"marks": needs("python3")}

# fmt: off
TOLERATED = [
    case("memset", "a.cpp", main("char map[9]; memset(map, 0, 9); count = strlen(map);", head=STDIO + "int count, map;\n"), "<cstring> added"),
    case("several-headers", "a.cpp", main("int v[] = {INT_MAX, atoi(\"1\")}; std::sort(v, v + 2);", head=""), "<algorithm> added"),
    case("implicit-atof", "a.c", main('if (atof("2.5") != 2.5) return 1;'), "<stdlib.h> added"),
    case("gets", "a.cpp", main('char s[99]; gets(s); long long a, b; sscanf(s, "%lld %lld", &a, &b);', 'printf("%lld\\n", a + b);'), "gets"),
    case("no-return", "a.cpp", main("add();", "", STDIO + f"int add() {{ {ADD} }}\n"), "without returning"),
    case("dropped-return", "a.c", STDIO + 'long add(long a, long b, int n) { if (n) add(a, b, n - 1); else return a + b; }\n'
         'int main() { long a, b; scanf("%ld%ld", &a, &b); printf("%ld\\n", add(a, b, a % 7 + 7)); }', "without returning"),
    case("I64d", "a.c", main(body=ADD.replace("%lld", "%I64d")), "%I64d"),
    case("I64d-in-macro", "a.cpp", main(body='long long a, b; scanf(F F, &a, &b); printf("%2I64d", a + b);', head=STDIO + '#define F "%I64d"\n'), "%I64d"),
    case("long-as-int", "a.cpp", main('long n = -1; int m[2] = {0, 7}; sscanf("5 -6", "%d %ld", &n, m); if (n != 5 || m[1] != 7) return 1;'), "32 bits"),
    case("cin-into-pointer", "a.cpp", main("char s[32]; long long b; cin >> s + 1 >> b;", "cout << atoll(s + 1) + b;", "#include <iostream>\nusing namespace std;\n"), "C++14"),
    case("__int64", "a.cpp", main("unsigned __int64 u = 1; __int64 i = u;"), "__int64"),
    case("freopen", "a.cpp", main('freopen("in.txt", "r", stdin);\nif (!std::freopen("out.txt",\n"w", stdout)) return 1;', head="#include <cstdio>\n"), "freopen"),
    case("pause", "a.c", main(body=ADD + 'system("PAUSE");', head=STDIO + "#include <stdlib.h>\n"), "pause"),
    case("void-main-c", "a.c", STDIO + f"void main() {{ {ADD} }}", "void main"),
    case("void-main-cpp", "a.cpp", STDIO + f"void main(int argc, char* argv[]) {{ {ADD} return; }} // end", "void main"),
    case("typeless-main", "a.cpp", STDIO + f"main() {{ {ADD} }}", "without a type"),
    case("redefined-int", "a.cpp", STDIO + f"#define int long long\nmain() {{ {ADD} }}", "without a type"),
    case("void-main-long-int", "a.cpp", STDIO + f"#define int long long\nvoid main() {{ {ADD} }}", "void main"),
    case("void-main-declared", "a.cpp", STDIO + f"void main();\nvoid main() {{ {ADD} }}", "void main"),
    case("void-tmain", "a.cpp", STDIO + f"void _tmain() {{ {ADD} }}", "void main"),
    case("c-named-C", "A.C", main("int new = 1;"), "as C"),
    case("ctrl-z", "a.c", main() + "\x1a", "Ctrl-Z"),
    case("own-max-after-main", "a.c", main("max(1, 2);", ADD.replace("scanf", "scanf_s")) + "int max(int a, int b) { return a; }", "scanf_s"),
    case("c89-inline", "a.c", main("p();", head=STDIO + "inline int f(void) { return 1; }\nint (*volatile p)(void) = f;\n"), "-fgnu89-inline"),
    case("global-in-a-header", "lab", {"a.c": main(head=STDIO + '#include "g.h"\n'), "b.c": '#include "g.h"', "g.h": "int g;"}, "-fcommon"),
    case("python-named-pause", "a.py", ADD_PYTHON + 'key = input("Press Enter")\n', "input()", **PYTHON),
    case("python-pause-in-main", "a.py", f"def main():\n  {ADD_PYTHON}  input()\n\nmain()\n", "input()", **PYTHON),
    case("iostream.h", "a.cpp", main(body=ADD_STREAMS, head="#include <iostream.h>\nint count;\n"), "<iostream.h>"),
    case("windows.h", "a.c", main("Sleep(9000); BOOL ok = max(TRUE, 0);", head=STDIO + "#include <Windows.h>\n"), "Windows.h"),
    case("conio.h", "a.cpp", main(body=ADD + "getch();", head=STDIO + "#include <conio.h>\n"), "conio.h"),
    case("stdafx.h", "a.cpp", f'#include "stdafx.h"\nint _tmain(int argc, _TCHAR* argv[]) {{ {ADD} return 0; }}', "stdafx.h"),
    case("pch.h", "a.cpp", main(head='#include "pch.h"\n' + STDIO), "pch.h"),
    case("scanf_s", "a.cpp", main('char s[32]; long long b; scanf_s("%s %lld", s, 32, &b); char t[32]; strcpy_s(t, s); strcpy_s(s, 32, t);',
                                  'printf_s("%lld\\n", atoll(s) + b);'), "scanf_s"),
    case("conversions", "a.c", main('char s[40]; sprintf_s(s, 40, "%s", "x"); if (strcmp(strupr(strrev(itoa(26, s, 16))), "A1")) return 1;'), "itoa"),
    case("header-case", "a.c", main(head="#include <Stdio.H>\n"), "stdio.h"),
    case("y1", "a.cpp", main("y1 = 1;", head=STDIO + "#include <math.h>\nint y1;\n"), "y1"),
    case("old-standard", "a.cpp", main("data[0] = 1;", head=STDIO + "#include <vector>\nusing namespace std;\nint data[9];\n"), "C++14"),
    case("extra-qualification", "a.cpp", main(head=STDIO + "struct A { int A::f() { return 1; } };\n"), "-fpermissive"),
    case("cpp-named-c", "a.c", main(head="#include <cstdio>\nusing namespace std;\n"), "as C++"),
    case("utf-16", "a.c", main().encode("utf-16"), "UTF-16"),
    # The last byte of this comment is a backslash.
    case("big5", "a.c", main("// 輸入成功\n").encode("big5"), "Big5"),
    case("gbk-crlf", "棋盘 问题.cpp", main('const char* 提示 = "输入两个数";').replace("\n", "\r\n").encode("gbk"), "GBK"),
    case("crlf-script", "a", "#!/bin/sh\r\nread a b\r\necho $((a + b))\r\n", "CRLF"),
    case("cr-script", "a.sh", "#!/bin/sh\rread a b\recho $((a + b))\r", "CR line ends"),
    case("python-getch", "a.py", f"import msvcrt, subprocess\n{ADD_PYTHON}msvcrt.getch()\n", "msvcrt", **PYTHON),
    case("python-kbhit", "a.py", f"from msvcrt import *\nwhile kbhit(): getwch()\n{ADD_PYTHON}while not kbhit(): pass\n", "msvcrt", **PYTHON),
    case("python-system-pause", "a.py", f"import os\n{ADD_PYTHON}os.system('PAUSE')\n", "pause", **PYTHON),
    case("python-system-cls", "a.py", f'import os\nos.system("cls")\n{ADD_PYTHON}', "cls", **PYTHON),
    case("java-package", "Main.java", f"package cn.lab;\npublic class Main {{ {JAVA_MAIN} }}", "package", **JAVA),
    case("java-misnamed", "hw 1.java", f"// class Main\nclass Helper {{}}\npublic class Sum {{ {JAVA_MAIN} }}", "Sum", **JAVA),
    case("java-gbk-chinese-class", "a.java", f"package 作业;\r\npublic class 求和 {{ {JAVA_MAIN} }} // 两数之和".encode("gbk"), "求和", **JAVA),
    case("python-gbk", "a.py", ("# 两数之和\n" + ADD_PYTHON).encode("gbk"), "GBK", **PYTHON),
    case("more-headers", "a.cpp", main("string s; transform(s.begin(), s.end(), s.begin(), ::tolower); fmax(1, INFINITY);", ADD_STREAMS, '#include "stdafx.h"\nusing namespace std;\n'), "<iostream> added"),
    case("own-lcm", "a.cpp", main("if (lcm(99991, 99989) != 9998000099) return 1;", head="#include <cstdio>\n#include <numeric>\nusing namespace std;\nlong long lcm(long long a, long long b) { return a * b; }\nint lcm(int* all) { return *all; }\n"), "own lcm"),
    case("global-named-close", "a.cpp", main("std::ifstream f; f.close(); close = 1;", head=STDIO + "#include <fstream>\n#include <unistd.h>\nint close;\n"), "close was renamed"),
    case("python-pause-into-a-common-name", "a.py", f"def main():\n  add()\n  _ = input()\ndef add():\n  for _ in [1]: {ADD_PYTHON}main()\n", "input()", **PYTHON),
    case("console", "a.cpp", main("SetConsoleOutputCP(CP_UTF8); DWORD t = GetTickCount(); while (!kbhit()); while (kbhit()); if (max(t * 0LL, 2) != 2) return 1;", head=STDIO + "#include <windows.h>\n"), "two types"),
    case("more-secure-calls", "a.c", main('char s[9], t[9], *rest; strncpy_s(s, 9, "a b c", 3); strncpy_s(t, s, 9); if (strcmp(strtok_s(t, " ", &rest), "a") || s[3]) return 1;'), "strncpy_s"),
    case("freopen_s", "a.cpp", main('FILE* f; errno_t e = freopen_s(&f, "in.txt", "r", stdin);', ADD + "fclose(f);"), "freopen"),
    case("bare-return", "a.c", main(body=ADD + "return;"), "return 0"),
    case("return-a-pause", "a.c", main(body=ADD + "return getch();"), "return 0"),
    case("stream-as-bool", "a.cpp", main(body="long long a, b; if ((cin >> a >> b) != NULL) cout << a + b;", head="#include <iostream>\nusing namespace std;\n"), "C++98"),
    case("printed-temporary", "a.cpp", main(body='N a, b; cin >> a.v >> b.v; cout << a + b << setw(1) << string(" ") << endl;', head="#include <iomanip>\n#include <iostream>\nusing namespace std;\nstruct N { long long v; N operator+(N& o) { return N{v + o.v}; } };\nostream& operator<<(ostream& out, N& n) { return out << n.v; }\n"), "temporary"),
    case("printed-temporary-in-c++14", "a.cpp", main(body="cin >> data >> b; cout << N{data + b};", head="#include <iostream>\n#include <vector>\nusing namespace std;\nlong long data, b;\nstruct N { long long v; };\nostream& operator<<(ostream& out, N& n) { return out << n.v; }\n"), "C++14"),
    case("newer-keywords", "a.cpp", main("int concept = 0, requires = 0;"), "C++14"),
    case("system-macros", "a.c", main("int linux, unix;"), "-Ulinux"),
    case("python-pause-before-exit", "a.py", f"import sys\n{ADD_PYTHON}input(f'Press ' + 'Enter')\nsys.exit(0)\n", "input()", **PYTHON),
    case("python-pause-in-a-function", "a.py", f"def solve():\n  {ADD_PYTHON}  input()\nsolve()\n", "input()", **PYTHON),
    case("java-unused-import", "Main.java", f"import org.omg.CORBA.PUBLIC_MEMBER;\npublic class Main {{ {JAVA_MAIN} }}", "unused import", **JAVA),
    case("python-pause", "a.py", ADD_PYTHON + 'input("Press Enter")\n', "input()", **PYTHON),
]

# Some of these look like quirks. Their verdict must be the one that they get as written.
RIGHT_AS_WRITTEN = [
    case("out-of-bounds-read", "a.c", main("static int v[4]; volatile int i = 4, unused = v[i];")),
    case("in-comments-and-strings", "a.c", main('/* void main() { freopen("a", "r", stdin); */ // "%I64d"\nconst char* s = "freopen(a, b, stdin) %%I64d";')),
    case("in-a-raw-string", "a.cpp", main("const char* s = R\"x(\" void main() { )\" freopen(a, b, stdin))x\"; int n = 1'000;")),
    case("switched-off", "a.c", main('\n#ifdef LOCAL\nfreopen("in.txt", "r", stdin);\n#endif\n')),
    case("own-freopen", "a.cpp", main(head=STDIO + "struct Files { int freopen(int, FILE*) { return 0; } };\nint unused = Files().freopen(0, stdin);\n")),
    case("own-gets", "a.cpp", main(head=STDIO + "typedef long long __int64;\nint gets(int);\n")),
    case("global-named-read", "a.cpp", main("ios::sync_with_stdio(false);", ADD_STREAMS, "#include <iostream>\nusing namespace std;\nint read, write;\n")),
    case("own-free", "a.c", main(head=STDIO + "int free(int column) { return column; }\n")),
    case("return-in-a-lambda", "a.cpp", main("auto f = [&]() { return; }; f();")),
    case("return-in-a-local-class", "a.cpp", main("struct B {}; struct D : B { void f() { return; } };")),
    case("python-input-before-exit", "a.py", "import sys\nline = input()\nsys.exit(print(sum(map(int, line.split()))))\n", **PYTHON),
    case("java-utf-8", "Main.java", f"public class Main {{ {JAVA_MAIN} }} // 两数之和", **JAVA),
    case("python-coding-line", "a.py", ("# coding: gbk\n# 两数之和\n" + ADD_PYTHON).encode("gbk"), **PYTHON),
    case("python-input-in-a-loop", "a.py", ADD_PYTHON + "for _ in []:\n    input()\n", **PYTHON),
]

REFUSED = [
    case("full-width", "a.c", main('puts("，"); // ；\nint x；').encode("gbk"), "Line 3 has the full-width or typographic character ；"),
    case("full-width-python", "a.py", "print（1）\n", "（", **PYTHON),
    case("python-2", "a.py", "print 'sum'\n", "Python 2", **PYTHON),
    case("no-main", "a.c", "int mian(void) { return 0; }", "no main"),
    case("no-main-java", "a.java", "public class A {}", "main", **JAVA),
    case("windows", "a.exe", b"MZ\x90\0" + bytes(200), "Windows executable"),
    case("macos", "a.out", b"\xcf\xfa\xed\xfe" + bytes(200), "macOS executable"),
    case("pdf", "a.cpp", b"%PDF-1.7\n\xe2\xe3\n", "PDF document"),
    case("rtf", "a.c", "{\\rtf1\\ansi int main()\\{\\}}", "RTF document"),
    case("two-mains", "lab", {"a.c": SUM_C, "b.c": SUM_C + " "}, "main"),
]
# fmt: on


@pytest.mark.parametrize(("name", "source", "note"), TOLERATED)
@pytest.mark.long
def test_a_quirk_is_tolerated_and_noted(judge, name, source, note):
    result = judge(name, source)
    assert result["verdict"] == "AC", result
    assert note in notes_of(result)


STRICTLY_WRONG = {
    "memset",
    "no-return",
    "I64d",
    "freopen",
    "void-main-cpp",
    "utf-16",
    "crlf-script",
    "java-package",
    "python-gbk",
}


@pytest.mark.parametrize(
    ("name", "source", "note"), [row for row in TOLERATED if row.id in STRICTLY_WRONG]
)
def test_strict_tolerates_nothing(judge, name, source, note):
    result = judge(name, source, strict=True)
    assert result["verdict"] in {"CE", "WA", "RTE", "TLE", "OLE"}
    assert note not in notes_of(result)


@pytest.mark.parametrize(("name", "source"), RIGHT_AS_WRITTEN)
def test_a_right_program_is_left_alone(judge, name, source):
    result = judge(name, source)
    assert (result["verdict"], notes_of(result)) == ("AC", "")


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        (main(body='puts("%I64d");'), "%I64d\n"),
        (main(body='printf("%I64d", -5);'), "-5\n"),
        (main(body='puts("成绩");').encode("gbk"), "成绩\n".encode("gbk")),
        (main(body='puts("成绩");').encode("gbk"), "成绩\n"),
        (
            main(
                'FILE* f = fopen("t", "w"); fputs("3 4", f); fclose(f); freopen("t", "r", stdin);'
            ),
            "7\n",
        ),
        (
            main(body='printf("%d", (int)strlen("成绩"));')
            .replace("(int)", "(bool)1 * (int)")
            .encode("gbk"),
            "4\n",
        ),
        (
            main(
                'int a, b; scanf("%d", &a); fflush(stdin); scanf("%d", &b);', 'printf("%d", a + b);'
            ),
            "2\n",
        ),
        (STDIO + '#define signed oops\nmain() { puts("2"); }', "2\n"),
        # Only an optimising compiler can finish this loop.
        (
            main(
                body='printf("%d", f(1));',
                head=STDIO
                + "int f(int x) { for (long i = 0; i < 1L << 50; i++); if (x) return 1; }\n",
            ),
            "1\n",
        ),
    ],
    ids=[
        "printed-format",
        "format-of-an-int",
        "gbk-answer",
        "utf-8-answer",
        "temporary-file",
        "gbk-literal-and-missing-header",
        "flush-within-a-line",
        "macro-that-spoils-a-tolerance",
        "needs-O2",
    ],
)
def test_no_tolerance_fails_a_program_that_is_right_as_written(judge, source, answer):
    assert judge("a.c", source, [("1 1\n", answer)])["verdict"] == "AC"


def test_no_tolerance_passes_a_program_that_overflows_everywhere(judge):
    source = main(body='long a, b; scanf("%ld %ld", &a, &b); printf("%d", a * b);')
    assert judge("a.c", source, [("99991 99989\n", "9998000099\n")])["verdict"] == "WA"


NEW_SCANNER = "new java.util.Scanner(System.in).nextLong()"


@needs("javac")
@pytest.mark.parametrize(
    ("helper", "body"),
    [
        ("", f"sum = {NEW_SCANNER} + {NEW_SCANNER};"),
        ("", f"for (int i = 0; i < 2; i++) sum += {NEW_SCANNER};"),
        (f"static long read(int x) {{ return {NEW_SCANNER}; }}", "sum = Main.read(1) + read(2);"),
    ],
)
def test_a_scanner_for_each_line(judge, helper, body):
    entry = f"public static void main(String[] a) {{ long sum = 0; {body} System.out.print(sum); }}"
    result = judge("Main.java", f"class Main {{ {helper} {entry} }}", [("3\n4", "7")])
    assert (result["verdict"], "a line at a time" in notes_of(result)) == ("AC", True)


@needs("javac")
@pytest.mark.parametrize(
    ("helper", "verdict", "noted"),
    [
        ("static long sum() { var s = SCANNER; return s.nextLong() + s.nextLong(); }", "AC", False),
        (
            "static long sum() throws Exception { var b = new byte[9];"
            " new java.io.DataInputStream(System.in).read(b); return b[0] + b[2] - 96; }",
            "AC",
            False,
        ),
        (
            "static long one() { try (var s = SCANNER) { return s.nextLong(); } }"
            " static long sum() { return one() + one(); }",
            "RTE",
            True,
        ),
    ],
    ids=["one-reader-in-a-method", "fills-a-buffer", "closes-the-input"],
)
def test_other_java_readers_do_what_they_do_anywhere(judge, helper, verdict, noted):
    entry = "public static void main(String[] a) throws Exception { System.out.print(sum()); }"
    source = f"class Main {{ {helper} {entry} }}".replace("SCANNER", NEW_SCANNER[:-11])
    result = judge("Main.java", source, [("3\n4", "7")])
    assert (result["verdict"], "a line at a time" in notes_of(result)) == (verdict, noted)


@pytest.mark.parametrize(
    "source",
    [
        main('char op = 0; if (op == "-") return 1;'),
        main(body=ADD_STREAMS, head="#include <iostream>\n"),
        main('char op = "-";', head=STDIO + "struct A { int A::f() { return 1; } };\n"),
    ],
    ids=["character-and-string", "no-namespace", "beside-a-tolerated-error"],
)
def test_what_no_compiler_takes_is_not_repaired(judge, source):
    result = judge("a.cpp", source)
    assert (result["verdict"], notes_of(result)) == ("CE", "")


def test_litter_in_an_archive_counts_against_no_limit(judge):
    litter = {f"Lab/.venv/Lib/m{n}.py": "" for n in range(2100)}
    assert judge("lab.zip", zipped({"Lab/main.c": main(), **litter}))["verdict"] == "AC"


def test_flushing_the_input_discards_the_rest_of_a_line(judge):
    body = """int a, sum = 0; char c;
        for (fflush(stdin); scanf("%d", &a) == 1; fflush(stdin)) {
          fflush(stdin); fflush(stdin); scanf("%c", &c); sum += c == '+' ? a : -a;
        }
        printf("%d", sum);"""
    # Lines of odd length end at every place in the C library's buffer.
    assert judge("a.c", main(body=body), [("10\n+\n" * 9000, "90000\n")])["verdict"] == "AC"


def test_c_saved_as_cpp_counts_where_only_c_is_allowed(gauntlet):
    listed = "[{name: all, points: 100, cases: [{name: a, input: 1.in, answer: 1.ans}]}]"
    problem = gauntlet.sum_problem(1)
    gauntlet.write(
        "sum/gauntlet.yaml", f"format: gauntlet-problem/1\nlanguages: [c]\ngroups: {listed}"
    )
    streams = main(body=ADD_STREAMS, head="#include <iostream>\nusing namespace std;\n")
    assert gauntlet.judge(problem, gauntlet.write("c.cpp", SUM_C))["verdict"] == "AC"
    assert "allows only c" in gauntlet.judge(problem, gauntlet.write("d.cpp", streams))["message"]


def test_freopen_stays_where_the_problem_names_its_files(gauntlet):
    problem = gauntlet.plain_problem(BIG)
    gauntlet.write("problem/config.yaml", "filename: sum\n")
    opens = 'freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);'
    right = gauntlet.write("right.c", main(opens, ADD.replace("%lld", "%I64d")))
    assert gauntlet.judge(problem, right)["verdict"] == "AC"
    wrong = gauntlet.judge(problem, gauntlet.write("wrong.c", main(opens, 'puts("0");')))
    assert "expected 9000000000" in cases_of(wrong)[0]["message"]
    assert not notes_of(wrong)


def test_a_tolerated_program_is_still_judged_on_its_logic(judge):
    result = judge(
        "a.cpp", main("add();", "", STDIO + f"int add() {{ {ADD.replace('+', '-')} }}\n")
    )
    assert cases_of(result)[0]["verdict"] == "WA"


@pytest.mark.parametrize(("name", "source", "words"), REFUSED)
def test_what_cannot_be_tolerated_is_explained(judge, name, source, words):
    result = judge(name, source)
    assert result["verdict"] == "CE"
    assert words in result["message"]


def test_a_word_document_is_explained(judge):
    document = io.BytesIO()
    with zipfile.ZipFile(document, "w") as parts:
        parts.writestr("[Content_Types].xml", "<Types/>")
        parts.writestr("word/document.xml", "<p>int main() {}</p>")
    assert "document" in judge("report.docx", document.getvalue())["message"]


def test_the_error_shown_is_the_real_one_on_its_own_line(judge):
    source = '#include <conio.h>\nvoid main() {\n  freopen("a",\n "r", stdin); __int64 n;\n  m = strlen("");\n}\n'
    output = judge("a.cpp", source)["compiler_output"]
    assert ":5:" in output and "conio" not in output


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        case(
            "fopen",
            "a.c",
            main('FILE* f = fopen("data.txt", "r"); if (!f) return 1;'),
            '"data.txt"',
        ),
        case("open", "a.py", 'print(open("data.txt").read())', '"data.txt"', **PYTHON),
        case("raw_input", "a.py", "print(raw_input())", "Python 2", **PYTHON),
    ],
)
def test_a_likely_cause_of_failure_is_noted(judge, name, source, words):
    result = judge(name, source)
    assert result["verdict"] == "RTE"
    assert words in notes_of(result)


def test_an_executable_needs_no_run_bit(judge, gauntlet):
    subprocess.run(
        ["gcc", gauntlet.write("a.c", SUM_C), "-o", gauntlet.folder / "built"], check=True
    )
    assert judge("program", (gauntlet.folder / "built").read_bytes(), mode=0o644)["verdict"] == "AC"


PARTS = {
    "src/main.c": '#include "Add.h"\nint main(void) { add(); }',
    "src/add.h": "void add(void);",
    "src/add.c": STDIO + f"void add(void) {{ {ADD} }}",
    "notes.txt": "my homework",
}
ONLY_C = STDIO + f"#include <stdlib.h>\nvoid add(void) {{ int* new = malloc(4); {ADD} }}"
CALLS_C = 'extern "C" void add();\nint main() { add(); }'
MAKEFILE = 'sum: main.c\n\t$(CC) -DWORK=\'long a,b;scanf("%ld%ld",&a,&b);printf("%ld",a+b);\' main.c -o $@\n'


@pytest.mark.parametrize(
    "files",
    [
        case("sources", PARTS),
        case("extern-c", {"main.cpp": CALLS_C, "add.c": ONLY_C}),
        case(
            "extern-c-and-a-missing-header",
            {"main.cpp": CALLS_C.replace("add(); }", "add(); std::string s; }"), "add.c": ONLY_C},
        ),
        case(
            "makefile",
            {
                "Makefile": MAKEFILE,
                "main.c": main(body="WORK"),
                "test.c": main(body=""),
                "sum": b"\x7fELF old",
            },
            marks=needs("make"),
        ),
        case("windows-makefile", {**PARTS, "Makefile": "all:\n\tC:/MinGW/bin/gcc.exe src/*.c\n"}),
        case("build-products", {**PARTS, "Debug/lab.exe": b"MZ\0\0", "report.pdf": "%PDF-1.4"}),
        case(
            "eclipse",
            {
                "src/module-info.java": "module lab {}",
                "src/lab/Work.java": f"package lab; class Work {{ static void go() {{ {ADD_JAVA} }} }}",
                "src/lab/App.java": "package lab; public class App { public static void main(String... a) { Work.go(); } }",
            },
            **JAVA,
        ),
        case("clion", {"main.c": main(), "cmake-build-debug/CMakeFiles/id.cpp": "int main() {}"}),
        case(
            "angle-brackets",
            {**PARTS, "src/main.c": "#include <add.h>\nint main(void) { add(); }"},
        ),
        case(
            "included-in-another-case",
            {"add.c": PARTS["src/add.c"], "main.c": '#include "Add.c"\nint main() { add(); }'},
        ),
        case(
            "environment",
            {"lab.py": ADD_PYTHON, "env/pyvenv.cfg": "", "env/Lib/a.c": "", "env/bin/a.py": ""},
            **PYTHON,
        ),
        case(
            "maven",
            {
                "src/main/java/App.java": f"class App {{ {JAVA_MAIN} }}",
                "src/test/java/AppTest.java": "class AppTest { @org.junit.Test void t() {} }",
            },
            **JAVA,
        ),
        case("in-an-environment", {".venv/a.py": ADD_PYTHON, ".venv/Scripts/b.py": ""}, **PYTHON),
        case(
            "package-named-test",
            {
                "src/A.java": "class A {}",
                "src/test/B.java": f"package test; class B {{ {JAVA_MAIN} }}",
            },
            **JAVA,
        ),
        case("modules", {"main.py": "import work\n", "work.py": ADD_PYTHON}, **PYTHON),
    ],
)
def test_a_folder_is_one_program(judge, files):
    result = judge("lab", files)
    assert result["verdict"] == "AC", result
