"""Every built-in language, in both main tiers of isolation.

Each program reads a task's number. 1 adds two numbers on a thread, 2 recurses 100,000 deep, 3 goes
through a temporary file, 4 takes memory without end, 5 asks for 1 GiB at once and 6 crashes.
"""

import pytest

from support import cases_of, needs

pytestmark = pytest.mark.unsanitized

TASKS = [
    ("1\n", "5\n"),
    ("2\n", "100000\n"),
    ("3\n", "kept\n"),
    ("4\n", "0\n"),
    ("5\n", "0\n"),
    ("6\n", "0\n"),
]

PYTHON = """
import sys, tempfile, threading
sys.setrecursionlimit(1000000)
def depth(n): return 1 + depth(n - 1) if n else 0
task = int(input())
if task == 1:
    thread = threading.Thread(target=lambda: print(2 + 3)); thread.start(); thread.join()
if task == 2: print(depth(100000))
if task == 3:
    with tempfile.TemporaryFile("w+") as file:
        file.write("kept"); file.seek(0); print(file.read())
kept = []
while task == 4: kept.append([task] * 100000)
if task == 5: print(len(bytearray(b"x") * 2**30))
if task == 6: print(kept[0])
"""

PROGRAMS = {
    "c": ("gcc", "a.c", r"""
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void* add(void* unused) { printf("%d\n", 2 + 3); return 0; }
int depth(int n) { volatile char pad[200]; pad[0] = 1; return n ? depth(n - 1) + pad[0] : 0; }
void* volatile kept;
int main(void) {
  int task; char text[9]; pthread_t thread; scanf("%d", &task);
  if (task == 1) pthread_create(&thread, 0, add, 0), pthread_join(thread, 0);
  if (task == 2) printf("%d\n", depth(100000));
  if (task == 3) { FILE* f = fopen("temporary", "w+"); fputs("kept", f); rewind(f); puts(fgets(text, 9, f)); }
  while (task == 4) kept = memset(malloc(1 << 20), 1, 1 << 20);
  if (task == 5) kept = memset(malloc(1 << 30), 1, 1 << 30);
  if (task == 6) abort();
}
"""),
    "cpp": ("g++", "a.cpp", r"""
#include <cstdio>
#include <thread>
#include <vector>
int depth(int n) { volatile char pad[200]; pad[0] = 1; return n ? depth(n - 1) + pad[0] : 0; }
int main() {
  int task; char text[9]; scanf("%d", &task);
  if (task == 1) std::thread([] { printf("%d\n", 2 + 3); }).join();
  if (task == 2) printf("%d\n", depth(100000));
  if (task == 3) { FILE* f = fopen("temporary", "w+"); fputs("kept", f); rewind(f); puts(fgets(text, 9, f)); }
  std::vector<long> kept;
  while (task == 4) kept.push_back(task);
  if (task == 5) kept.assign(1 << 27, task), printf("%ld", kept[getchar()]);
  if (task == 6) return kept.at(0);
}
"""),
    "java": ("javac", "Main.java", """
import java.nio.file.*;
public class Main {
  static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
  public static void main(String[] args) throws Exception {
    int task = System.in.read() - '0';
    if (task == 1) new Thread(() -> System.out.println(2 + 3)).start();
    if (task == 2) System.out.println(depth(100000));
    if (task == 3) System.out.println(Files.readString(Files.writeString(Files.createTempFile("t", ""), "kept")));
    var kept = new java.util.ArrayList<long[]>();
    while (task == 4) kept.add(new long[100000]);
    if (task == 5) kept.add(new long[1 << 27]);
    if (task == 6) kept.get(0);
  }
}
"""),
    "python": ("python3", "a.py", PYTHON),
    "pypy": ("pypy3", "a.py", "#!/usr/bin/env pypy3" + PYTHON),
    "rust": ("rustc", "my lab.rs", """
fn depth(n: u32) -> u32 { if n == 0 { 0 } else { let d = depth(n - 1); unsafe { std::ptr::read_volatile(&d) + 1 } } }
fn main() {
  let mut line = String::new();
  std::io::stdin().read_line(&mut line).unwrap();
  let mut kept: Vec<Vec<u8>> = vec![];
  match line.trim() {
    "1" => std::thread::spawn(|| println!("{}", 2 + 3)).join().unwrap(),
    "2" => println!("{}", depth(100000)),
    "3" => {
      let path = std::env::temp_dir().join("temporary");
      std::fs::write(&path, "kept").unwrap();
      println!("{}", std::fs::read_to_string(&path).unwrap());
    }
    "4" => loop { kept.push(vec![1; 1 << 20]); },
    "5" => { kept.push(vec![1; 1 << 30]); println!("{:p}", kept[0].as_ptr()); }
    _ => println!("{:?}", kept[0]),
  }
}
"""),
    "go": ("go", "lab_test.go", """
package main
import ("bytes"; "fmt"; "os")
func depth(n int) int { if n == 0 { return 0 }; return 1 + depth(n-1) }
func main() {
  var task int
  var kept [][]byte
  fmt.Scan(&task)
  if task == 1 { sum := make(chan int); go func() { sum <- 2 + 3 }(); fmt.Println(<-sum) }
  if task == 2 { fmt.Println(depth(100000)) }
  if task == 3 {
    file, _ := os.CreateTemp("", "t"); file.WriteString("kept")
    text, _ := os.ReadFile(file.Name()); fmt.Println(string(text))
  }
  for task == 4 { kept = append(kept, bytes.Repeat([]byte{1}, 1<<20)) }
  if task == 5 { fmt.Println(len(bytes.Repeat([]byte{1}, 1<<30))) }
  if task == 6 { fmt.Println(kept[0]) }
}
"""),
    "javascript": ("node", "a.js", """
const fs = require("fs");
const task = Number(fs.readFileSync("/dev/stdin", "utf8"));
const depth = (n) => (n ? 1 + depth(n - 1) : 0);
if (task == 1) new (require("worker_threads").Worker)("console.log(2 + 3)", {eval: true});
if (task == 2) console.log(depth(100000));
if (task == 3) {
  const path = require("os").tmpdir() + "/temporary";
  fs.writeFileSync(path, "kept"); console.log(fs.readFileSync(path, "utf8"));
}
const kept = [];
while (task == 4) kept.push(new Array(100000).fill(1));
if (task == 5) kept.push(new Uint8Array(2 ** 30).fill(1));
if (task == 6) kept[0].length;
"""),
    # Threads would need the C library, which Pascal programs are not linked with.
    "pascal": ("fpc", "math.pas", """
uses math;
var task: longint; f: text; s: string; p: pointer;
function depth(n: longint): longint; begin if n = 0 then depth := 0 else depth := depth(n - 1) + 1 end;
begin
  readln(task);
  if task = 1 then writeln(max(2, 1) + 3);
  if task = 2 then writeln(depth(100000));
  if task = 3 then begin
    assign(f, 'temporary'); rewrite(f); writeln(f, 'kept'); close(f); reset(f); readln(f, s); writeln(s)
  end;
  while task = 4 do begin getmem(p, 1 shl 20); fillchar(p^, 1 shl 20, 1) end;
  if task = 5 then begin getmem(p, 1 shl 30); fillchar(p^, 1 shl 30, 1) end;
  if task = 6 then writeln(1 div (task - 6));
end.
"""),
    "kotlin": ("kotlinc", "a.kt", """
fun depth(n: Int): Int = if (n == 0) 0 else 1 + depth(n - 1)
fun main(arguments: Array<String>) {
  val task = readLine()!!.toInt()
  if (task == 1) Thread { println(2 + 3) }.start()
  if (task == 2) println(depth(100000))
  if (task == 3) java.io.File.createTempFile("temporary", "").run { writeText("kept"); println(readText()) }
  val kept = ArrayList<LongArray>()
  while (task == 4) kept.add(LongArray(100000))
  if (task == 5) kept.add(LongArray(1 shl 27))
  if (task == 6) kept.get(0)
}
"""),
}  # fmt: skip

LANGUAGES = [
    pytest.param(name, marks=[needs(tool), *([pytest.mark.full] if name == "kotlin" else [])])
    for name, (tool, _, _) in PROGRAMS.items()
]


@pytest.mark.parametrize("tier", ["namespaces", "landlock"])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.long
def test_honest_programs_work_and_hogs_are_told_apart(gauntlet, language, tier):
    _, name, source = PROGRAMS[language]
    arguments = ["judge", gauntlet.plain_problem(TASKS), gauntlet.write(name, source)]
    arguments += ["--isolation", tier, "--memory-limit", 64, "--time-limit", 5]
    if "cannot isolate" in gauntlet.run(*arguments, expect=None).stderr:
        pytest.skip(f"this machine has no {tier}")
    result = gauntlet.report(*arguments)["results"][0]
    assert result["language"] == language
    assert [case["verdict"] for case in cases_of(result)] == [
        "AC",
        "AC",
        "AC",
        "MLE",
        "MLE",
        "RTE",
    ], result


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_syntax_error_is_a_compile_error(gauntlet, language):
    _, name, source = PROGRAMS[language]
    result = gauntlet.judge(
        gauntlet.sum_problem(), gauntlet.write(name, source.replace("depth(", "depth（", 1))
    )
    assert result["verdict"] == "CE"
    assert "full-width" in result["message"] and result["compiler_output"]


@pytest.mark.long
def test_the_precompiled_header_changes_no_outcome(gauntlet):
    start = "// 1\n#include <bits/stdc++.h>\nusing namespace std;\n"
    add = "int main() { long a, b; cin >> a >> b; cout << a + b; }\n"
    sources = {
        **{f"{start}{add}// {n}": "AC" for n in range(3)},
        f"{start}#include <bits/stdc++.h>\n{add}": "AC",
        f"#define NDEBUG\n{start}{add.replace('long', 'assert(0); long')}": "AC",
        start + add.replace("long", "assert(0); long"): "RTE",
        "#include <cstdio>\n" + add: "CE",
        start + add.replace("cin", "din"): "CE",
    }
    paths = [gauntlet.write(f"{n}.cpp", source) for n, source in enumerate(sources)]
    results = gauntlet.report("judge", gauntlet.sum_problem(), *paths, "--jobs", 1)["results"]
    assert [result["verdict"] for result in results] == list(sources.values())
    assert list(gauntlet.cache.rglob("stdc++.h.gch"))
