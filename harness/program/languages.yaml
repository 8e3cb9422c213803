# The built-in languages. docs/languages.md explains the keys.
format: gauntlet-languages/1
languages:
  cpp:
    title: C++
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    tool: [g++, clang++]
    package: g++
    compile: "{tool} -std=gnu++20 -O2 -pipe -pthread {flags} -o {out}/main -x c++ {sources}"
    kit_flags: -I{kit}
    # A static program starts in less than half the time.
    static_flags: -static
    static_needs: [libc.a, libstdc++.a]
    run: "{program}/main"
    out_of_memory: ["instance of 'std::bad_alloc'", "exception of type std::bad_alloc"]
    hello: |
      #include <cstdio>
      int main() { std::puts("hello"); }

  c:
    title: C
    extensions: [.c]
    tool: [gcc, clang]
    package: gcc
    compile: "{tool} -std=gnu17 -O2 -pipe -pthread {flags} -o {out}/main -x c {sources} -lm"
    kit_flags: -I{kit}
    static_flags: -static
    static_needs: [libc.a, libm.a]
    run: "{program}/main"
    hello: |
      #include <stdio.h>
      int main(void) { puts("hello"); }

  java:
    title: Java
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
    hello: |
      public class Hello { public static void main(String[] a) { System.out.println("hello"); } }

  python:
    title: Python 3
    extensions: [.py]
    interpreters: [python]
    tool: python3
    locate: -c "import sys; print(sys.executable)"
    package: python3
    readable: [/etc/python3*]
    compile: "{tool} -I -m py_compile {sources}"
    keep_sources: true
    run: "{tool} -B -s {program}/{main}"
    # Otherwise the order of a set of strings changes from run to run.
    environment: [PYTHONHASHSEED=0]
    time_factor: 10
    memory_allowance: 32
    out_of_memory: ["\nMemoryError"]
    hello: |
      print("hello")
