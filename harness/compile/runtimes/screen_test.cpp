#include "compile/runtimes/screen.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

Reach in_python(const std::string& text) {
  return reach_of(source::Runtime::cpython, {{{"main.py", text}, {"helper.py", ""}}, "main.py"});
}

Reach in_java(const std::string& text) {
  return reach_of(source::Runtime::jvm, {{{"Main.java", text}}, "Main.java"});
}

TEST(Screen, LetsUsualPythonPass) {
  for (const char* text :
       {"import sys, math as m\ninput = sys.stdin.readline", "from sys import stdin as s, exit",
        "from collections import *\nimport collections.abc", "import helper\nhelper.open()",
        "import re\nre.compile('open')  # import os", "dir = [1]\nprint(f'{dir} doors are open')",
        "def f():\n  yield from g()\nimport math", "class A: pass\nx = {1: A()}; y = {}",
        "print(*map(eval, open(0)))", "x = {1, 2} | set()"}) {
    EXPECT_EQ(in_python(text), Reach::streams) << text;
  }
  EXPECT_EQ(in_python("from random import randint"), Reach::chance);
}

TEST(Screen, StopsPythonThatCouldNotice) {
  for (const char* text : {"import math, os",
                           "import math as m, time",
                           "from os import read",
                           "from . import x",
                           "import json.tool",
                           "import sys as s",
                           "from sys import *",
                           "from sys import argv, modules",
                           "from sys import (modules)",
                           "import sys\nx = sys",
                           "import sys\nsys.modules",
                           "f = open",
                           "if 1: import numpy",
                           "x = 1; from time import time",
                           "eval('__import__(1)')",
                           "f'{open(1)}'",
                           "class A: pass\n{a for a in x}",
                           "class A: pass\n{x[1:]}",
                           "with x: yield 1",
                           "from datetime import date\ndate.today()",
                           "print('\xE9')",
                           "import random, os"}) {
    EXPECT_EQ(in_python(text), Reach::more) << text;
  }
}

TEST(Screen, LetsUsualJavaPass) {
  for (const char* text :
       {"import java.util.*; import java.util.HashMap; import java.io.File; s = new HashSet<>(9);",
        "import static java.lang.Math.*; System.out.println(\"Thread\"); // File",
        "Map<String, Set<Integer>> m = new HashMap<>(); for (Map.Entry<String, A> e : x) {}",
        "Set<List<Integer>> s; throw new RuntimeException(); e.printStackTrace();",
        "package com.example; class Process { public int hashCode() { return 1; } }"}) {
    EXPECT_EQ(in_java(text), Reach::streams) << text;
  }
  EXPECT_EQ(in_java("new Random(1)"), Reach::chance);
}

TEST(Screen, StopsJavaThatCouldNotice) {
  for (const char* text :
       {"import java.nio.file.*;", "java.util.concurrent.Executors.x()", "import javax.swing.*;",
        "System.nanoTime()", "import static java.lang.System.*;", "System::exit",
        "list.parallelStream()", "new \\u0054hread()", "Set<int[]> s;", "Set s = new HashSet();",
        "Map<Colour, String> m;", "var s = new HashSet<>();", "new HashSet<>(list)", "Set.of(1, 2)",
        "x.hashCode()", "class Character {} HashSet<Character> s;", "collect(toSet())",
        "new PrintWriter(\"/dev/stdout\")"}) {
    EXPECT_EQ(in_java(text), Reach::more) << text;
  }
  EXPECT_EQ(reach_of(source::Runtime::jvm, {{{"Main.java", ""}, {"lib.JAR", ""}}, "Main.java"}),
            Reach::more);
}

TEST(Screen, FindsATellingLineAfterAnyOtherCode) {
  const std::vector<std::string> words = split_words(
      "import from sys math as , . ( ) { } : * class yield x Set Map < > System java util ; 0");
  std::mt19937 chance(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (auto count = chance() % 12; count > 0; --count) {
      text += words[chance() % words.size()] + " ";
    }
    EXPECT_EQ(in_python(text + "\nx = 1\nimport os\n"), Reach::more) << text;
    EXPECT_EQ(in_java(text + "; new Thread();"), Reach::more) << text;
  }
}

}  // namespace
}  // namespace gauntlet::compile
