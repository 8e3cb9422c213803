"""Programs compile and behave alike with what is precompiled and with `--no-shortcuts`."""

import dataclasses

import pytest

from support import SUM_C, needs

pytestmark = [pytest.mark.unsanitized, needs("g++", "gcc")]

SHOWN = ("verdict", "message", "notes", "compiler_output")


def cpp(headers, body="", outside=""):
    """A program that adds two numbers, after it has run `body`."""
    lines = [word if word.startswith("#") else f"#include <{word}>" for word in headers.split(",")]
    main = f"int main() {{ int a, b; cin >> a >> b; {body} cout << a + b; }}"
    return "\n".join([*lines, "using namespace std;", outside, main, ""])


def judge_both_ways(gauntlet, extension, sources):
    """Checks the verdicts, and returns the cache of each way."""
    paths = [gauntlet.write(f"{n}{extension}", source) for n, source in enumerate(sources)]
    problem = gauntlet.sum_problem(1)
    gauntlet.write(
        "sum/gauntlet.yaml",
        "format: gauntlet-problem/1\nstrict: true\ngroups: [{name: all, points: 1, cases: [{name: one, input: 1.in, answer: 1.ans}]}]\n",
    )
    seen = {}
    for name, options in {"quick": [], "plain": ["--no-shortcuts"]}.items():
        own = dataclasses.replace(gauntlet, cache=gauntlet.folder / name)
        results = own.report("judge", problem, *paths, "--jobs", 1, *options)["results"]
        assert [result["verdict"] for result in results] == list(sources.values())
        seen[own.cache] = [[result.get(key) for key in SHOWN] for result in results]
    quick, plain = seen.values()
    assert quick == plain
    return list(seen)


def programs_in(cache):
    return {file.read_bytes() for file in cache.rglob("main")}


@pytest.mark.long
def test_precompiled_headers_change_no_program_and_no_message(gauntlet):
    sources = {
        # The first two only show that the headers are in demand.
        cpp("iostream"): "AC",
        cpp("string,iostream"): "AC",
        cpp(
            "cmath,algorithm,iostream", "string s(a, 'x'); sort(s.begin(), s.end()); pow(a, b);"
        ): "AC",
        # A header is missing.
        cpp("iostream", "a = set<int>{a}.size();"): "CE",
        cpp("iostream", "stringstream text;"): "CE",
        # The program's own names are also those of headers that it does not include.
        cpp("iostream", "a += set + y1;", "int set, y1;"): "AC",
        cpp("iostream", "a += gcd(4, 6);", "int gcd(long, long) { return 0; }"): "AC",
        # Its own name clashes with a header that it does include.
        cpp("cmath,iostream", "a += beta;", "int beta;"): "CE",
        # Macros.
        cpp("iostream", "\n#ifdef M_PI\na = 0;\n#endif\n"): "AC",
        cpp("iostream,#define NDEBUG,cassert", "assert(false);"): "AC",
        # The message says by which lines the header was included.
        cpp("map,iostream", "map<int> m;"): "CE",
    }
    quick, plain = judge_both_ways(gauntlet, ".cpp", sources)
    assert len(programs_in(quick)) > 1 and programs_in(quick) == programs_in(plain)
    headers = [file for file in quick.rglob("*.gch") if file.read_bytes().startswith(b"gpch")]
    assert len(headers) == 2 and not list(plain.rglob("*.gch"))


def test_the_prelinked_library_leaves_a_program_its_own_functions(gauntlet):
    main = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d%d", &a, &b); printf("%d", CALL); }'
    own = "__attribute__((noipa)) int getpagesize(int a, int b) { return a + b; }\n"
    sources = {
        SUM_C: "AC",
        own.replace("getpagesize", "qsort") + main.replace("CALL", "qsort(a, b)"): "AC",
        own + main.replace("CALL", "getpagesize(a, b)"): "AC",
        own.replace("noipa", "weak") + main.replace("CALL", "getpagesize(a, b)"): "AC",
        "#include <math.h>\n"
        + main.replace("CALL", "(int)ldexp(sqrt(a + b) * sqrt(a + b) + .1, 0)"): "AC",
        main.replace("CALL", "a +"): "CE",
    }
    quick, plain = judge_both_ways(gauntlet, ".c", sources)
    # What lies past the end of an array must be the same too.
    assert list(quick.rglob("common-libc.o")) and programs_in(quick) == programs_in(plain)


def test_tight_limits_on_compiling_get_no_precompiled_header(gauntlet):
    gauntlet.sum_problem(1)
    gauntlet.write(
        "sum/gauntlet.yaml",
        "format: gauntlet-problem/1\nlimits: {compile_memory: 512}\n"
        "groups: [{name: all, points: 1, cases: [{name: one, input: 1.in, answer: 1.ans}]}]\n",
    )
    paths = [gauntlet.write(f"{n}.cpp", cpp("iostream", f"/* {n} */")) for n in range(3)]
    own = dataclasses.replace(gauntlet, cache=gauntlet.folder / "cache")
    own.run("judge", "./sum", *paths, "--jobs", 1)
    assert not list(own.cache.rglob("*.gch"))
