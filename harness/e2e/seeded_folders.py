"""Folders of made-up students. Each holds one program for the problem `sum`, of known grade."""

from dataclasses import dataclass

from seeded import Chooser

CASES = [("1 2\n", "3\n"), ("0 7\n", "7\n"), ("60 5\n", "65\n"), ("70 1\n", "71\n")]

# What the program computes, in a form that all four languages read, and the grade that it earns.
BEHAVIOURS = [
    ("a + b", ("AC", 100)),
    ("b + a", ("AC", 100)),
    ("a % 50 + b", ("WA", 50)),
    ("a + b + 1", ("WA", 0)),
]

# Text that looks like a second main function, but is none.
C_DECOYS = [
    "#if 0\nint main(void) { return 0; }\n#endif\n",
    "#ifdef UNIT_TEST\nint main(void) { return add(1, 2) != 3; }\n#endif\n",
    "#if defined(SELF_TEST)\nint main(void) { return 0; }\n#else\n#endif\n",
    "/*\nint main(void) { return 0; }\n*/\n",
    "// int main(void) { return 0; }\n",
    'static const char* const hint = "back to main (y/n)";\n',
]
CPP_DECOYS = [*C_DECOYS, 'static const char* const sample = R"(\nint main() { "\n)";\n']
PYTHON_DECOYS = [
    "",
    '# if __name__ == "__main__":\n',
    '"""\nif __name__ == "__main__":\n    main()\n"""\n',
    'if __name__ == "__main__":\n    print(add(1, 2))\n',
    'HINT = "import sum, then call main()"\n',
]
JAVA_DECOYS = [
    'static String hint = "public static void main(String[] args)";',
    "/* public static void main(String[] args) {} */",
    "// public static void main(String[] args) {}",
]

WRAPPERS = ["", "lab1/", "Lab 1 final/project/"]


@dataclass
class StudentFolder:
    files: dict
    grade: tuple
    choices: dict


def c_main(top):
    return (
        f"#include <stdio.h>\n{top}int main(void) {{\n  int a, b;\n"
        '  if (scanf("%d %d", &a, &b) != 2) return 1;\n  printf("%d\\n", add(a, b));\n}\n'
    )


def c_program(choose, formula, extension):
    main = choose.pick("name", ["sum", "main", "lab1"]) + extension
    decoy = choose.pick("decoy", CPP_DECOYS if extension == ".cpp" else C_DECOYS)
    add = f"int add(int a, int b) {{ return {formula}; }}\n{decoy}"
    declared = "int add(int a, int b);\n"
    odd = "add" + choose.pick("extension", [".tpp", ".inc", ".ipp", ".inl", ".def", ".hh"])
    data = choose.pick("data", ["zero.txt", "zero.csv", "data/zero.dat"])
    with_header = {main: c_main('#include "add.h"\n'), "add.h": declared, "add" + extension: add}
    compiler = "g++" if extension == ".cpp" else "gcc"
    layouts = {
        "one file": {main: c_main(add)},
        "header and source": with_header,
        "source without header": {main: c_main(declared), "helper" + extension: add},
        "odd extension": {main: c_main(f'#include "{odd}"\n'), odd: add},
        "odd extension in a header": {
            main: c_main('#include "add.h"\n'),
            "add.h": f'{declared}#include "{odd}"\n',
            odd: add,
        },
        "included source": {main: c_main(f'#include "add{extension}"\n'), "add" + extension: add},
        "included data": {
            main: c_main(
                f'const int zero =\n#include "{data}"\n;\n' + add.replace("; }", " + zero; }", 1)
            ),
            data: "0\n",
        },
        "src and include": {
            f"src/{main}": c_main('#include "add.h"\n'),
            "include/add.h": declared,
            f"src/add{extension}": add,
        },
        "makefile": {
            **with_header,
            "Makefile": f"sum:\n\t{compiler} -o sum {main} add{extension}\n",
        },
    }
    return main, layouts[choose.pick("layout", layouts)]


def python_program(choose, formula, _extension):
    main = choose.pick("name", ["sum.py", "main.py", "lab1.py"])
    add = f"def add(a, b):\n    return {formula}\n"
    helper = add + choose.pick("decoy", PYTHON_DECOYS)
    run = "print(add(*map(int, input().split())))\n"
    data = choose.pick("data", ["zero.txt", "zero.json", "data/zero.csv", "zero"])
    reader = (
        f"import os\nZERO = int(open(os.path.join(os.path.dirname(__file__), {data!r})).read())\n"
        + add.replace("return", "return ZERO +")
    )
    layouts = {
        "one file": {main: add + run},
        "module": {main: "from helper import add\n" + run, "helper.py": helper},
        "two modules": {
            main: "import os, outer\nadd = outer.add\n" + run,
            "outer.py": "from inner import add\n",
            "inner.py": helper,
        },
        "package": {
            main: "from tools.maths import add\n" + run,
            "tools/__init__.py": "",
            "tools/maths.py": helper,
        },
        "data file": {main: reader + run, data: "0\n"},
        "data file of a module": {
            main: "from helper import add\n" + run,
            "helper.py": reader,
            data: "0\n",
        },
    }
    return main, layouts[choose.pick("layout", layouts)]


def java_program(choose, formula, _extension):
    name = choose.pick("name", ["Sum", "Main", "Lab1"])
    main = (
        f"public class {name} {{\n  public static void main(String[] args) {{\n"
        "    java.util.Scanner in = new java.util.Scanner(System.in);\n"
        "    System.out.println(Adder.add(in.nextInt(), in.nextInt()));\n  }\n}\n"
    )
    adder = (
        f"class Adder {{\n  {choose.pick('decoy', JAVA_DECOYS)}\n"
        f"  public static int add(int a, int b) {{ return {formula}; }}\n}}\n"
    )
    layouts = {
        "one file": {f"{name}.java": main + adder},
        "two classes": {f"{name}.java": main, "Adder.java": adder},
        "packages": {
            f"src/lab/{name}.java": "package lab;\nimport tools.Adder;\n" + main,
            "src/tools/Adder.java": "package tools;\npublic " + adder,
        },
    }
    return f"{name}.java", layouts[choose.pick("layout", layouts)]


# LANGUAGE: its extension, what writes a program, and a whole program that is wrong.
LANGUAGES = {
    "c": (".c", c_program, "int main(void) { return 1; }\n"),
    "cpp": (".cpp", c_program, "int main() { return 1; }\n"),
    "python": (".py", python_program, "print(0)\n"),
    "java": (".java", java_program, "class Old { public static void main(String[] a) {} }\n"),
}


def litter(choose, main, extension, other_program):
    """What editors, IDEs and operating systems leave beside a program."""
    kinds = {
        "none": {},
        "macOS": {".DS_Store": b"\0\0\0\1Bud1", f"__MACOSX/._{main}": b"\0\5\26\7"},
        "Windows": {"Thumbs.db": b"\xd0\xcf\0", "desktop.ini": "[x]\n", "sum.exe": b"MZ\0\0"},
        "VS Code": {".vscode/tasks.json": "{}", f"tempCodeRunnerFile{extension}": other_program},
        "JetBrains": {
            ".idea/workspace.xml": "<project/>",
            f"cmake-build-debug/CMakeFiles/CompilerId{extension}": other_program,
        },
        "backups": {f"{main}~": other_program, f"{main}.bak": other_program},
        "Python": {
            "__pycache__/helper.cpython-311.pyc": b"\xa7\r\r\n\0",
            "venv/pyvenv.cfg": "home = /usr/bin\n",
            "venv/lib/python3.11/site-packages/six.py": "print(0)\n",
        },
        "notes": {"README.md": "Run main() to add.\n", "input.txt": "1 2\n"},
    }
    return kinds[choose.pick("litter", kinds)]


def student_folder(language, seed):
    choose = Chooser(language, seed)
    extension, write_program, other_program = LANGUAGES[language]
    formula, grade = choose.pick("behaviour", BEHAVIOURS)
    main, files = write_program(choose, formula, extension)
    files |= litter(choose, main, extension, other_program)
    wrapper = choose.pick("wrapper", WRAPPERS)
    return StudentFolder(
        {wrapper + name: text for name, text in files.items()}, grade, choose.chosen
    )
