# The built-in languages. docs/reference/languages.md explains the keys.
format: gauntlet-languages/1
languages:
  cpp:
    title: C++
    family: cpp
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    headers: [.h, .hpp, .hh, .hxx, .tpp, .ipp, .inl, .inc]
    tool: [g++, clang++]
    package: g++
    compile: >-
      {tool} -std=gnu++20 -O2 -pipe -pthread -DONLINE_JUDGE -Wformat {flags}
      -o {out}/main -x c++ {sources}
    precompile: >-
      {tool} -std=gnu++20 -O2 -pipe -pthread -DONLINE_JUDGE
      -o {out}/bits/stdc++.h.gch -x c++-header {sources}
    kit_flags: -I{kit}
    # A static program starts in less than half the time.
    static_flags: -static -s -Wl,--build-id=none
    static_needs: [libc.a, libstdc++.a]
    run: "{program}/main"
    out_of_memory: ["instance of 'std::bad_alloc'", "exception of type std::bad_alloc"]
    hello: |
      #include <cstdio>
      int main() { std::puts("hello"); }

  c:
    title: C
    family: c
    extensions: [.c]
    headers: [.h, .inc]
    tool: [gcc, clang]
    package: gcc
    compile: >-
      {tool} -std=gnu17 -O2 -pipe -pthread -DONLINE_JUDGE -Wformat -Wreturn-type {flags}
      -o {out}/main -x c {sources} -lm
    precompile: >-
      {tool} -O2 -r -nostdlib -static -u __libc_start_main -o {out}/common-libc.o -x c {sources}
      -Wl,--start-group -lgcc -lgcc_eh -lc -Wl,--end-group
    kit_flags: -I{kit}
    static_flags: -static -s -Wl,--build-id=none
    static_needs: [libc.a, libm.a]
    run: "{program}/main"
    hello: |
      #include <stdio.h>
      int main(void) { puts("hello"); }

  java:
    title: Java
    family: java
    extensions: [.java]
    tool: javac
    version: -version
    package: default-jdk-headless
    readable: [/etc/java*, /etc/.java, /etc/ssl/certs/java]
    compile: >-
      {tool} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g -J-Xss16m
      -proc:none -encoding UTF-8 {flags} -d {out} {sources}
    # With the young generation fixed, one array may fill the whole limit.
    run: >-
      {tool_folder}/java -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2
      -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr
      -Xmx{heap_mib}m -Xmn32m -Xss{stack_mib}m -XX:+ExitOnOutOfMemoryError
      -Djava.io.tmpdir={scratch} -Dfile.encoding=UTF-8 -cp {program} {main_name}
    time_factor: 3
    memory_allowance: 192
    out_of_memory: [java.lang.OutOfMemoryError]
    runtime: jvm
    hello: |
      public class Hello { public static void main(String[] a) { System.out.println("hello"); } }

  python:
    title: Python 3
    family: python
    extensions: [.py]
    interpreters: [python]
    tool: python3
    locate: -c "import sys; print(sys.executable)"
    package: python3
    readable: [/etc/python3*]
    compile: "{tool} -I -X int_max_str_digits=0 -m py_compile {sources}"
    keep_sources: true
    run: "{tool} -B -s {program}/{main}"
    # Otherwise the order of a set of strings changes from run to run, and newer versions refuse to
    # read or print a number of over 4,300 digits.
    environment: [PYTHONHASHSEED=0, PYTHONINTMAXSTRDIGITS=0]
    time_factor: 10
    memory_allowance: 32
    out_of_memory: ["\nMemoryError"]
    runtime: cpython
    hello: |
      print("hello")

  # It gets .py files whose #! line names it, or all of them where Python 3 is not allowed.
  pypy:
    title: PyPy 3
    family: python
    extensions: [.py, .pypy]
    interpreters: [pypy]
    tool: pypy3
    locate: -c "import sys; print(sys.executable)"
    package: pypy3
    compile: "{tool} -I -X int_max_str_digits=0 -m py_compile {sources}"
    keep_sources: true
    run: "{tool} -B -s {program}/{main}"
    # Left alone, the collector sizes itself by the machine's cache and memory.
    environment: [PYTHONHASHSEED=0, PYTHONINTMAXSTRDIGITS=0, PYPY_GC_NURSERY=4MB, PYPY_GC_MAX_DELTA=32MB]
    time_factor: 5
    memory_allowance: 128
    out_of_memory: ["\nMemoryError"]
    hello: |
      print("hello")

  rust:
    title: Rust
    extensions: [.rs]
    tool: rustc
    locate: --print sysroot
    located: "{}/bin/rustc"
    package: rustc
    compile: "{tool} -O --edition 2021 --crate-name main -C strip=symbols {flags} -o {out}/main {main}"
    run: "{program}/main"
    out_of_memory: ["memory allocation of"]
    hello: |
      fn main() { println!("hello"); }

  go:
    title: Go
    extensions: [.go]
    # Go skips names such as lab_test.go and lab_windows.go.
    file_name: main.go
    tool: go
    version: version
    locate: env GOROOT
    located: "{}/bin/go"
    package: golang-go
    compile: "{tool} build -p 2 {flags} -o {out}/main {sources}"
    run: "{program}/main"
    environment: [GOMAXPROCS=2, "GOMEMLIMIT={memory_mib}MiB"]
    time_factor: 2
    memory_allowance: 32
    out_of_memory: ["runtime: out of memory", "runtime: cannot allocate memory"]
    hello: |
      package main
      import "os"
      func main() { os.Stdout.WriteString("hello\n") }

  javascript:
    title: JavaScript
    extensions: [.js, .mjs, .cjs]
    interpreters: [node, nodejs]
    tool: [node, nodejs]
    locate: -p process.execPath
    package: nodejs
    readable: [/etc/ssl/openssl.cnf]
    compile: "{tool} --check {main}"
    keep_sources: true
    # The stack size is in KiB: a little under the limit that the sandbox sets.
    run: "{tool} --max-old-space-size={heap_mib} --stack-size={stack_mib}000 {program}/{main}"
    time_factor: 3
    memory_allowance: 128
    out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed]
    hello: |
      console.log("hello");

  pascal:
    title: Pascal
    family: pascal
    extensions: [.pas, .pp]
    # The compiler refuses a program that is named like a unit, as in math.pas.
    file_name: main.pas
    tool: fpc
    version: -iV
    package: fp-compiler
    readable: [/etc/fpc*.cfg]
    compile: "{tool} -O2 -Sg -XS -l- -v0 -ve {flags} -o{out}/main {main}"
    run: "{program}/main"
    out_of_memory: [Runtime error 203, EOutOfMemory]
    hello: |
      begin writeln('hello') end.

  kotlin:
    title: Kotlin
    extensions: [.kt]
    file_name: main.kt
    tool: kotlinc
    version: -J-XX:-PrintWarnings -version
    package: kotlin
    readable: [/etc/java*, /etc/.java, /etc/ssl/certs/java]
    compile: >-
      {tool} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-XX:-PrintWarnings
      -J-Xmx1g -J-Djava.io.tmpdir={scratch} -nowarn {flags} -include-runtime -d {out}/main.jar {sources}
    run: >-
      /usr/bin/env java -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2
      -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr
      -Xmx{heap_mib}m -Xmn32m -Xss{stack_mib}m -XX:+ExitOnOutOfMemoryError
      -Djava.io.tmpdir={scratch} -Dfile.encoding=UTF-8 -jar {program}/main.jar
    time_factor: 3
    memory_allowance: 192
    out_of_memory: [java.lang.OutOfMemoryError]
    hello: |
      fun main(arguments: Array<String>) { println("hello") }
