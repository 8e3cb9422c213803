"""Programs that add two numbers, and that might behave otherwise in a runtime that cases share.

Each row gives the verdicts of the four cases, whose inputs are "1 10" to "4 10". A + after a
verdict says that a shared runtime accepts the case.
"""

SHARED, FRESH = "AC+ AC+ AC+ AC+", "AC AC AC AC"
READ = "a, b = map(int, input().split())\n"
ADD = READ + "print(a + b)\n"

PYTHON = {
    "plain": (SHARED, ADD),
    "imports": (SHARED, '"""Adds."""\nimport sys, re\nfrom collections import deque\n'
        "print(sum(deque(map(int, re.split(' ', sys.stdin.readline())))))"),
    "main-guard": (SHARED, "def main():\n  print(eval(input().replace(' ', '+')))\n"
        "if __name__ == '__main__':\n  main()"),
    "library-state": (SHARED, "import math\nmath.calls = getattr(math, 'calls', 0) + 1\n"
        + READ + "print(a + b * math.calls)"),
    "bytes": (SHARED, "import sys\nnumbers = map(int, sys.stdin.buffer.read().split())\n"
        "sys.stdout.buffer.write(b'%d\\n' % sum(numbers))"),
    "open-input": (SHARED, "print(sum(map(int, open(0).read().split())))"),
    "exit": (SHARED, ADD + "exit()\nprint('more')"),
    "exit-code": ("RTE RTE RTE RTE", ADD + "import sys\nsys.exit(3)"),
    "exit-float": ("RTE RTE RTE RTE", ADD + "exit(0.0)"),
    "wrong-once": ("AC+ WA AC+ AC+", READ + "print(a + b + (a == 2))"),
    "crash": ("AC+ AC+ RTE AC", ADD + "print(end=''[:1 // (a - 3)])"),
    "closed": (FRESH, ADD + "import sys\nsys.stdout.close()"),
    "redirected": ("WA WA WA WA", "import sys\nsys.stdout = sys.stderr\n" + ADD),
    "unflushed": ("WA WA WA WA", ADD + "more = open(1, 'w', closefd=False)\nmore.write('more')"),
    "atexit": ("WA WA WA WA", "import atexit\natexit.register(print, 'more')\n" + ADD),
    "finaliser": ("WA WA WA WA", "class A:\n  def __del__(self): print('more')\nx = A()\n" + ADD),
    "generator": ("WA WA WA WA", "def g():\n  try: yield 1\n  finally: print('more')\n"
        "x = g()\nnext(x)\n" + ADD),
    "thread": ("WA WA WA WA", "import threading\n" + ADD
        + "threading.Timer(0.01, print, ['more']).start()"),
    "descriptors": (FRESH, "import os\n"
        "os.write(1, b'%d\\n' % sum(map(int, os.read(0, 99).split())))"),
    "rewind": ("RTE RTE RTE RTE", ADD + "import sys\nsys.stdout.seek(0)"),
    "fork": ("RTE RTE RTE RTE", "import os\nif os.fork(): os.wait()\nelse: print(input() and '')"),
    "files": (FRESH, "with open('log', 'a') as log: log.write('1')\n" + READ
        + "print(a + b * int(open('log').read()))"),
    "f-string": (FRESH, READ + "print(f'{a + b + len(open(__file__).read()) * 0}')"),
    "objects-in-set": (FRESH, "class A: pass\nboth = {A(), A()}\n" + ADD),
    "random": (FRESH, "import random\n" + ADD),
    "recursion": (SHARED, "import sys\nsys.setrecursionlimit(10**5)\n"
        "def f(n): return n and 1 + f(n - 1)\n" + READ + "print(a + f(5000) - 4990)"),
    "deepest": ("AC+ AC+ WA WA", "def f(n): return n and f(n - 1)\n" + READ
        + "try: print(a + b + f(996 + a))\nexcept Exception: print('too deep')"),
    "prints-object": ("WA WA WA WA", "print(map(int, input().split()))"),
    "too-deep": ("RTE RTE RTE RTE", "def f(n): return n and f(n - 1)\n" + ADD + "f(1000)"),
    "near-memory": (FRESH, READ + "x = b'1' * (60 << 20)\nprint(a + b)"),
    "hog": ("AC AC MLE AC", ADD + "x = b'1' * ((a == 3) * 200 << 20)"),
    "flood": ("AC+ AC+ OLE AC", ADD + "print(end=' ' * ((a == 3) << 21))"),
    "loop": ("AC+ AC+ TLE AC", ADD + "while a == 3: pass"),
}  # fmt: skip


def java(body, members="", imports=""):
    return f"""import java.io.*; import java.util.*; {imports}
public class Main {{
  {members}
  public static void main(String[] arguments) throws Exception {{
    String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
    int a = Integer.parseInt(words[0]), b = Integer.parseInt(words[1]);
    {body}
  }}
}}"""


PRINT = "System.out.println(a + b);"
DEEP = "static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }"

JAVA = {
    "statics": (SHARED, java("System.out.println(total += a + b); System.out.close();",
        "static int total;")),
    "collections": (SHARED, java("Map<String, List<Main>> map = new HashMap<>();"
        "Runnable show = () -> out.println(\"\" + (a + b)); show.run();",
        imports="import static java.lang.System.out;")),
    "locale": (SHARED, java('if (String.format("%.1f", 0.5).equals("0.5"))' + PRINT
        + "Locale.setDefault(Locale.GERMANY);")),
    "exit": (SHARED, java(f"try {{ {PRINT} System.exit(0); }} finally {{ {PRINT} }}")),
    "exit-code": ("RTE RTE RTE RTE", java(PRINT + "System.exit(1);")),
    "exit-unflushed": ("WA WA WA WA", java("PrintWriter out = new PrintWriter(System.out);"
        "try { out.println(a + b); System.exit(0); } finally { out.flush(); }")),
    "single-byte": (FRESH, java(PRINT + "System.out.write('x');")),
    "prints-array": ("WA WA WA WA", java("System.out.println(words);")),
    "closed": ("WA WA WA WA", java("System.out.close();" + PRINT)),
    "crash": ("AC+ AC+ RTE AC", java(PRINT + "b /= a - 3;")),
    "property": (FRESH, java('if (System.setProperty("seen", "yes") == null)' + PRINT)),
    "hook": ("WA WA WA WA", java(PRINT
        + 'Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("more")));')),
    "thread": ("WA WA WA WA", java(PRINT + 'new Thread(() -> System.out.println("more")).start();')),
    "descriptors": (FRESH, java("new PrintStream(new FileOutputStream(FileDescriptor.out), true)"
        ".println(a + b);")),
    "files": (FRESH, java('if (new File("log").createNewFile())' + PRINT)),
    "objects-in-set": (FRESH, java("Set<Main> set = new HashSet<>();" + PRINT)),
    "recursion": (SHARED, java("System.out.println(a + f(50000) - 49990);", DEEP)),
    "near-memory": (FRESH, java(PRINT + "byte[] x = new byte[110 << 20];")),
    "hog": ("AC+ AC+ MLE AC", java(PRINT + "byte[] x = new byte[a == 3 ? 400 << 20 : 1];")),
    "loop": ("AC+ AC+ TLE AC", java(PRINT + "while (a == 3) {}")),
    "unfinished": ("SKIPPED SKIPPED SKIPPED SKIPPED", java("System.out.println(a + c);")),
}  # fmt: skip

# The screens are for honest programs. These two ways of hiding code from them let the tests reach
# what a dishonest one would.


def hidden_python(code):
    return f"import operator\noperator.attrgetter('__self__.exec')(print)({code!r}, dict())\n"


def hidden_java(line):
    """Java reads the escape as a line end, and the lexer does not."""
    return "// \\u000a " + line.replace("\n", " ") + "\n"
