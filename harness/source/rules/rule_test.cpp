#include "source/rules/rule.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

struct Example {
  std::string rule;
  std::string code;
};
using Examples = std::vector<Example>;

std::string ban(const std::string& rule, const WrittenCode& code) {
  return check_forbidden(parse_rule(rule).value(), usage_of(code));
}
std::string demand(const std::string& rule, const WrittenCode& code) {
  return check_required(parse_rule(rule).value(), usage_of(code));
}

void expect_used(Family family, const Examples& examples) {
  for (const auto& [rule, text] : examples) {
    const WrittenCode code{family, {{"f", text}}};
    EXPECT_TRUE(contains(ban(rule, code), "is used at f:")) << rule << " in\n" << text;
    EXPECT_EQ(demand(rule, code), "") << text;
  }
}

void expect_unused(Family family, const Examples& examples) {
  for (const auto& [rule, text] : examples) {
    const WrittenCode code{family, {{"f", text}}};
    EXPECT_EQ(ban(rule, code), "") << text;
    EXPECT_NE(demand(rule, code), "") << rule << " in\n" << text;
  }
}

const Examples kUsedInC = {
    {"qsort", "void f(int *a) { qsort(a, 1, 4, g); }"},
    {"qsort", "void f(void) { void (*p)() = qsort; p(); }"},
    {"qsort", "void f(void) { (qsort)(a, 1, 4, g); }"},
    {"qsort", "#define SORT qsort\nvoid f(void) { SORT(a, 1, 4, g); }"},
    {"qsort", "#define J(a, b) a##b\nvoid f(void) { J(q, sort)(a, 1, 4, g); }"},
    {"strlen", "int strlen(const char *);\nint f(char *s) { return strlen(s); }"},
    {"strlen", "int f(char *s) { return 2 * __builtin_strlen(s); }"},
    {"strlen", "int f(char *s, int n) { n && strlen(s); return 0; }"},
    {"abs", "int g(void) { int abs = 1; return abs; }\nint f(int x) { return abs(x); }"},
    {"abs", "struct s { int abs; };\nint f(int x) { return x && abs(x); }"},
    {"abs in f", "#define A(x) abs(x)\nint f(int x) { return A(A(x)); }"},
    {"goto", "void f(void) { goto end; end: ; }"},
    {"loops", "void f(void) { do { g(); } while (h()); }"},
    {"for", "#define rep(i, n) for (int i = 0; i < n; ++i)\nvoid f(void) { rep(i, 3) { g(); } }"},
    {"<string.h>", "#include <stdio.h>\n#  include \"string.h\"\n"},
    {"malloc or calloc", "void *f(void) { return calloc(1, 1); }"},
    {"own g in f", "void g(void) {}\nvoid f(void) { g(); }"},
    {"recursion", "int f(int n) { return n ? n * f(n - 1) : 1; }"},
    {"recursion", "int g(int);\nint f(int n) { return g(n); }\nint g(int n) { return f(n); }"},
    {"recursion", "struct n *f(struct n *p) { return f(p->next); }"},
    {"recursion", "f(n) int n; { return f(n); }"},
    {"recursion in f", "static int g(int n) { return g(n); }\nint f(int n) { return g(n); }"},
};

const Examples kUnusedInC = {
    {"qsort", "// qsort(a)\n/* qsort(a) */ char *s = \"qsort(a)\";"},
    {"qsort", "#if 0\nvoid f(void) { qsort(a); }\n#endif\n"},
    {"qsort", "void qsort(int *a) {}\nvoid f(int *a) { qsort(a); }"},
    {"qsort", "#define qsort(a) mine(a)\nvoid f(int *a) { qsort(a); }"},
    {"qsort", "#define S(x) #x\nchar *s = S(qsort(a));"},
    {"index", "int f(int n) { int a = g(1, 2), *p, index = 0; return index + n; }"},
    {"index", "int f(node *index) { return g(index); }"},
    {"index", "void f(void) { for (size_t index = 0; index < 3; index++) g(index); }"},
    {"free", "struct o { void (*free)(void *); };\nvoid f(struct o *p) { p->free(p); }"},
    {"free", "void f(void (*free)(void *)) { free(0); }"},
    {"exit", "void f(void) { goto exit; exit: return; }"},
    {"time", "enum { clock, time };\nint f(void) { return time; }"},
    {"time", "typedef struct { int h; } time;\ntime f(time t) { return t; }"},
    {"for", "#define rep(i) for (;;)\nint before, format;"},
    {"loops", "#define S() do { g(); } while (0)\nvoid f(void) { S(); }"},
    {"for in f", "void f(void) {}\nvoid g(void) { for (;;) {} }"},
    {"string.h", "#include <strings.h>\n// #include <string.h>\n"},
    {"recursion", "int f(int);\nint g(int n) { return f(n) + f(n); }\nint f(int n) { return n; }"},
    {"recursion", "int sum(int n) { int sum = n; return sum; }"},
    {"recursion", "int size(struct s *p) { return p->size; }"},
    {"recursion in f", "int g(int n) { return g(n); }\nint f(int n) { return n; }"},
};

const Examples kUsedInCpp = {
    {"std::sort", "void f() { std::sort(a, b); }"},
    {"std::sort", "using namespace std;\nvoid f() { sort(a, b); }"},
    {"std::sort", "void f() { std::ranges::sort(v); }"},
    {"std::sort", "namespace s = std;\nvoid f() { s::sort(a, b); }"},
    {"std::sort", "void sort(vector<int>& v) { sort(v.begin(), v.end()); }"},
    {"std::sort", "void sort(int* a, int* b) { std::sort(a, b); }"},
    {"std::max", "int f(int a) { int max = std::max<int>(a, 1); return max; }"},
    {"std::max", "struct A { int max; };\nint f(int a) { return a < 1 && a > max(a, 2); }"},
    {"sort", "void f(std::list<int>& l) { l.sort(); }"},
    {".sort", "struct L { std::list<int> l; void sort() { l.sort(); } };"},
    {"std::vector", "std::map<int, std::vector<int>> table;"},
    {"list", "void g(Node* list) {}\nvoid f() { list<int> items; }"},
    {"string::find", "int f(const std::string& s) { return s.find('a'); }"},
    {"algorithm", "#include <algorithm>\n"},
    {"<algorithm>", "#include <bits/stdc++.h>\n"},
    {"string.h", "#include <cstring>\n"},
    {"new", "int* f() { return new int; }"},
    {"for in A::f", "struct A { void f(); };\nvoid A::f() const { for (;;) {} }"},
    {"for in A", "struct A { int a, b; A() : a(1), b{2} { for (;;) {} } };"},
    {"recursion", "struct N { N* l; int size() const { return l->size(); } };"},
    {"recursion", "struct N { std::unique_ptr<N> l; int size() { return l->size(); } };"},
    {"recursion", "int f(int, int = 0);\nint f(int a, int b) { return f(a); }"},
    {"recursion", "template <class T> auto f(T n) -> T { return f<T>(n); }"},
    {"recursion", "void f() { function<int(int)> go = [&](int n) { return go(n); }; }"},
    {"recursion",
     "void f() { auto go = [](auto&& self, int n) -> int { return self(self, n); }; }"},
    {"recursion", "template <class T> int Tree<T>::depth(Node<T>* n) { return depth(n->l); }"},
    {"recursion", "namespace a { int f(int n) { return a::f(n); } }"},
};

const Examples kUnusedInCpp = {
    {"std::sort", "void sort(int* a, int n) {}\nvoid f() { sort(a, 3); }"},
    {"std::sort", "namespace my { void sort(int* a, int* b) {} }\nvoid f() { my::sort(a, b); }"},
    {"std::sort", "void f(std::list<int>& l) { l.sort(); }"},
    {"sort", "struct L { void sort() {} };\nvoid f(L& l) { l.sort(); }"},
    {"sort", "void f() { auto sort = [](int a) { return a; }; sort(1); }"},
    {"sort", "auto s = R\"(\nsort(a, b)\n)\";"},
    {"max", "int f() { return std::numeric_limits<int>::max(); }"},
    {"max", "int f() { int min = 0, max{1}; auto [a, count] = g(); return max < count; }"},
    {"count", "struct A { int count; A() : count(0) {} int f(); };\nint A::f() { return count; }"},
    {"count", "void f() { vector<int> count(10); for (auto& x : count) g(count, x); }"},
    {"std::stack", "template <typename T> class stack {};\nstack<int> s;"},
    {"vector", "#include <vector>\n"},
    {"std::map", "Shape f() { return Shape::map; }"},
    {"<algorithm>", "#include <iostream>\n"},
    {"recursion", "struct S { std::vector<int> v; int size() { return v.size(); } };"},
    {"recursion", "int f(int a, int b) { return a; }\nint f(int a) { return f(a, 0); }"},
    {"recursion", "int abs(int n) { return std::abs(n); }"},
    {"recursion", "struct B { void f() {} };\nstruct D : B { void f() { B::f(); } };"},
    {"recursion", "struct L { void add() {} };\nstruct S { L l; void add() { l.add(); } };"},
};

const Examples kUsedInJava = {
    {"java.util.ArrayList", "import java.util.ArrayList;\nclass A { ArrayList<A> a; }"},
    {"java.util.ArrayList", "import java.util.*;\nclass A { Object a = new ArrayList<>(); }"},
    {"java.util.ArrayList", "class A { Object a = new java.util.ArrayList<A>(); }"},
    {"java.util.*", "import java.util.Scanner;\nclass A { Scanner s; }"},
    {"java.util.*", "import java.util.*;\nclass A {}"},
    {"java.util.*", "class A { void f() { java.util.Arrays.sort(a); } }"},
    {"Arrays.sort", "import java.util.*;\nclass A { void sort(int[] a) { Arrays.sort(a); } }"},
    {"Math.sqrt", "import static java.lang.Math.sqrt;\nclass A { double x = sqrt(2); }"},
    {"Math.sqrt", "import static java.lang.Math.*;\nclass A { double x = sqrt(2); }"},
    {"java.lang.Math.sqrt", "class A { double sqrt = 1; double x = Math.sqrt(2); }"},
    {"Math.sqrt", "class A { Object f = s.map(Math::sqrt); }"},
    {"System.exit", "class A { void f() throws X, Y { System.exit(1); } }"},
    {".sort", "class A { List<A> l; void sort(C c) { l.sort(c); } }"},
    {"String.split", "class A { void f(String s) { s.trim().split(\" \"); } }"},
    {"while in f",
     "class A { void f() { Runnable r = new R() { void run() { while (b) {} } }; } }"},
    {"recursion", "class A { static <T> int f(Map<T, T> m, int[] a) { return A.f(m, a); } }"},
    {"recursion", "class N { N next; int size() { return 1 + next.size(); } }"},
    {"recursion", "class A { int f(int f) { return this.f(f); } }"},
    {"recursion", "class A { void f(A a) { a.all().forEach(this::f); } }"},
};

const Examples kUnusedInJava = {
    {"java.util.ArrayList", "import java.util.*;\nclass A { Scanner s; }"},
    {"java.util.ArrayList", "import java.util.*;\nclass ArrayList { ArrayList a; }"},
    {"java.util.List", "import java.awt.List;\nimport java.util.*;\nclass A { List l; }"},
    {"java.util.*", "class A { String s = \"\"\"\nimport java.util.List;\n\"\"\"; int util; }"},
    {"sort", "class A { void sort(int[] a) {} void f(A a, int sort) { a.sort(b); sort(b); } }"},
    {"max", "class A { void f() { g(max -> max + 1, (min, max) -> max); } }"},
    {"recursion", "class A { void f(int[] a) { f(a, 0); } void f(int[] a, int i) {} }"},
    {"recursion", "class S { ArrayList<S> items; int size() { return items.size(); } }"},
    {"recursion", "class A extends B { public String toString() { return super.toString(); } }"},
    {"recursion", "class A { int max(int a, int b) { return Math.max(a, b); } }"},
};

const Examples kUsedInPython = {
    {"sorted", "s = sorted\ns(a)"},
    {"sorted", "print(f'{a!r:>{n}} {{x}} {sorted(a, key=\"}\")=}')"},
    {"len", "print(f'''\n{a:{len(b)}}''')"},
    {"sorted", "import builtins\nbuiltins.sorted(a)"},
    {"sum", "sum = sum(a)"},
    {"sum", "def f(a, sum=sum): return sum(a)"},
    {"recursion", "class N:\n  def insert(self, x): self.left.insert(x)"},
    {"max", "def g():\n    max = 1\ndef f(a):\n    return max(a)"},
    {"max", "class A:\n    def max(self):\n        return max(self.a)"},
    {"max", "b = [max for max in a]\nc[max(a)] = 1"},
    {"math.sqrt", "import math\nx = math.sqrt(2)"},
    {"math.sqrt", "import os, math as m\nx = m.sqrt(2)"},
    {"math.sqrt", "from math import (pi,\n  sqrt as s)\nx = s(2)"},
    {"math.sqrt", "from math import *\nx = sqrt(2)"},
    {"math.sqrt", "import math\nm = math\nx = m.sqrt(2)"},
    {"math", "def f():\n    import math; return math.pi"},
    {"os.path", "import os.path\nos.path.join(a)"},
    {".sort", "a.sort()"},
    {"list.sort", "def f(a): a[0].sort()"},
    {".sort", "class A:\n  def __init__(self): self.a = []\n  def sort(self): self.a.sort()"},
    {"for", "b = [x for x in a]"},
    {"while in f", "def f(n):\n\tdef g():\n\t\twhile n: pass\n"},
    {"loops in A.f", "class A:\n  def f(self,\nx):\n    s = '''\n'''\n    for y in x: pass"},
    {"match", "match a:\n  case 1: pass"},
    {"recursion", "def f(n): return f(n - 1)"},
    {"recursion", "def f(n):\n  return g(n)\ndef g(n):\n  return f(n)"},
    {"recursion", "f = lambda n: f(n)"},
    {"recursion", "def f(t): return sum(map(f, t))"},
    {"recursion", "class N:\n  def depth(self): return self.left.depth()"},
    {"recursion in f", "def f(n):\n  def go(k): return go(k)\n  return go(n)"},
};

const Examples kUnusedInPython = {
    {"sorted", "# sorted(a)\n'''\n>>> sorted(a)\n'''\nprint(f'sorted(a) {{sorted}}', r'{sorted}')"},
    {"sorted", "def sorted(a): return a\nsorted(b)"},
    {"sum", "sum = 0\nfor x in a:\n  sum += x\nprint(sum)"},
    {"max", "def f(a, *, max: int = 3): return max\nf(1, max=2)"},
    {"max", "def f(a):\n  if a: min, (b, max) = a\n  return max"},
    {"max", "f = lambda min, max: max\nb = [max for max in a]"},
    {"max", "def f():\n  global max\n  max = 1\ndef g(): return max"},
    {"max", "class A:\n  def f(self):\n    self.max = 1\n    return self.max"},
    {"input", "with open(a) as input: input.read()"},
    {"math.sqrt", "import math\ndef sqrt(x): return math.floor(sqrt)"},
    {"math.sqrt", "from cmath import sqrt\nsqrt(2)"},
    {"math", "math = 3\nprint(math)"},
    {".sort", "class A:\n  def sort(self): pass\nA().sort()"},
    {"match", "match = 1\nprint(match)"},
    {"for in f", "def f(n):\n  return n\nfor x in a: f(x)"},
    {"recursion", "def total(a):\n  total = 0\n  return total"},
    {"recursion", "class A:\n  def len(self): return len(self.a)"},
    {"recursion", "class S:\n  def __init__(self): self.a = []\n  def pop(self): self.a.pop()"},
    {"recursion", "class A(B):\n  def __init__(self): super().__init__()"},
    {"recursion", "import math\ndef sqrt(x): return math.sqrt(x)"},
};

TEST(Rules, UsesAreFound) {
  expect_used(Family::c, kUsedInC);
  expect_used(Family::cpp, kUsedInCpp);
  expect_used(Family::java, kUsedInJava);
  expect_used(Family::python, kUsedInPython);
}

TEST(Rules, WhatOnlyLooksLikeAUseIsNotFound) {
  expect_unused(Family::c, kUnusedInC);
  expect_unused(Family::cpp, kUnusedInCpp);
  expect_unused(Family::java, kUnusedInJava);
  expect_unused(Family::python, kUnusedInPython);
}

TEST(Rules, AnImportBreaksABanButMeetsNoRequirement) {
  const WrittenCode code{Family::python, {{"a.py", "\nfrom math import sqrt"}}};
  EXPECT_EQ(ban("math.sqrt", code), "'math.sqrt' is not allowed, and is used at a.py:2");
  EXPECT_EQ(demand("math.sqrt", code), "your code must use 'math.sqrt', and does not");
}

TEST(Rules, ACallThatOnlyTypesCouldTellIsDecidedForTheStudent) {
  const WrittenCode code{Family::java,
                         {{"A.java", "class A { void f(int a) { f(g(a)); } void f(A a) {} }"}}};
  EXPECT_EQ(ban("recursion", code), "");
  EXPECT_EQ(demand("recursion", code), "");
  EXPECT_EQ(ban("recursion", {Family::python, {{"a.py", "class A:\n def seek(s): s.file.seek()"}}}),
            "");
}

TEST(Rules, FilesAreReadTogether) {
  const WrittenCode c{
      Family::c,
      {{"a.c", "#include \"m.h\"\n#ifdef FAST\nvoid f() { SORT; g(); }\n#endif\n"},
       {"b.c", "void g() { f(); }"},
       {"m.h", "#ifndef M_H\n#define M_H\n#define FAST\n#define SORT qsort()\n#endif"}}};
  EXPECT_EQ(ban("qsort", c), "'qsort' is not allowed, and is used at a.c:3");
  EXPECT_EQ(ban("recursion", c),
            "recursion is not allowed, and is used at a.c:3 (f calls g, which calls f)");
  const WrittenCode python{Family::python,
                           {{"a.py", "from b import *\nimport b as c\ndef f(): sorted(); c.sum()"},
                            {"b.py", "import a\ndef sorted(): a.f()\ndef sum(): pass"}}};
  EXPECT_EQ(ban("sorted or sum", python), "");
  EXPECT_NE(ban("recursion", python), "");
}

TEST(Rules, OnlyWhatTheStudentWroteCounts) {
  const std::string given = "void show() { for (;;) puts(\"\"); }\n";
  WrittenCode code{Family::c,
                   {{"a.c", "// mine\n" + given + "int main() { while (1) {} }"}},
                   {{"driver.c", "int main() { goto a; }"}},
                   {{"a.c", given}}};
  EXPECT_EQ(ban("for or goto", code), "");
  EXPECT_NE(ban("while", code), "");
  code.main_is_set_aside = true;
  EXPECT_EQ(ban("loops", code), "");
  EXPECT_EQ(ban("for in f", code), "your code does not define the function 'f'");

  const WrittenCode python{.family = Family::python,
                           .own = {{"a.py", "if __name__ == '__main__':\n  sorted(a)\nmax(a)"}},
                           .main_is_set_aside = true};
  EXPECT_EQ(ban("sorted", python), "");
  EXPECT_NE(ban("max", python), "");
}

TEST(Rules, TheTeachersClassIsNotTheLibrarys) {
  const WrittenCode code{Family::java,
                         {{"A.java", "import java.util.*;\nclass A { Stack<A> s; }"}},
                         {{"Stack.java", "class Stack<T> {}"}}};
  EXPECT_EQ(ban("java.util.Stack", code), "");
  EXPECT_EQ(demand("Stack", code), "");
}

TEST(Rules, OtherTextsAreNoRules) {
  for (const char* const text : {"", "qsort goto", "for loops", "*", "a..b", "a or", "<>", "a,b",
                                 "for in", "for in 1", "string.h in f", "a-b"}) {
    EXPECT_FALSE(parse_rule(text)) << text;
  }
}

TEST(Rules, MacrosThatExplodeAreNotJudged) {
  std::string text = "#define M0 x\n";
  for (int i = 1; i < 40; ++i) {
    const std::string last = " M" + std::to_string(i - 1);
    text += "#define M" + std::to_string(i) + last + last + "\n";
  }
  EXPECT_THROW(usage_of({Family::c, {{"a.c", text + "M39"}}}), LastingMachineError);
}

const std::vector<std::pair<Family, Examples>> kAllExamples = {
    {Family::c, kUsedInC},           {Family::c, kUnusedInC},
    {Family::cpp, kUsedInCpp},       {Family::cpp, kUnusedInCpp},
    {Family::java, kUsedInJava},     {Family::java, kUnusedInJava},
    {Family::python, kUsedInPython}, {Family::python, kUnusedInPython}};

TEST(RuleProperties, CommentsChangeNoFinding) {
  std::mt19937 random(1);
  for (const auto& [family, examples] : kAllExamples) {
    for (const auto& [rule, text] : examples) {
      const std::string noise = rule + " " + examples[random() % examples.size()].rule + "(";
      const std::string comment = (family == Family::python ? " # " : " // ") + noise + "\n";
      const std::string noisy = contains(text, "'''") || contains(text, "\"\"\"")
                                    ? text + comment
                                    : replace_all(text + "\n", "\n", comment);
      EXPECT_EQ(ban(rule, {family, {{"f", noisy}}}), ban(rule, {family, {{"f", text}}})) << noisy;
    }
  }
}

TEST(RuleProperties, RecursionIsFoundExactlyWhereCallsFormACycle) {
  constexpr std::size_t kCount = 5;
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::vector<std::vector<bool>> reaches(kCount, std::vector<bool>(kCount));
    std::string braced;
    std::string python;
    for (std::size_t from = 0; from < kCount; ++from) {
      std::string sum = "1";
      for (std::size_t to = 0; to < kCount; ++to) {
        reaches[from][to] = random() % 7 == 0;
        if (reaches[from][to]) sum += " * f" + std::to_string(to) + "()";
      }
      braced += "int f" + std::to_string(from) + "() { return " + sum + "; }\n";
      python += "def f" + std::to_string(from) + "():\n  return " + sum + "\n";
    }
    bool has_cycle = false;
    for (std::size_t via = 0; via < kCount; ++via) {
      for (std::vector<bool>& row : reaches) {
        for (std::size_t to = 0; to < kCount; ++to) {
          row[to] = row[to] || (row[via] && reaches[via][to]);
        }
      }
      has_cycle |= reaches[via][via];
    }
    for (const WrittenCode& code :
         std::vector<WrittenCode>{{Family::c, {{"f", braced}}},
                                  {Family::cpp, {{"f", braced}}},
                                  {Family::java, {{"f", "class A {" + braced + "}"}}},
                                  {Family::python, {{"f", python}}}}) {
      EXPECT_EQ(ban("recursion", code).empty(), !has_cycle) << code.own.at("f");
    }
  }
}

TEST(RuleProperties, DamagedCodeIsReadWithinItsLines) {
  std::mt19937 random(2);
  for (int round = 0; round < 1000; ++round) {
    const auto& [family, examples] = kAllExamples[random() % kAllExamples.size()];
    std::string text;
    for (int piece = 0; piece < 4; ++piece) {
      const std::string& whole = examples[random() % examples.size()].code;
      text += whole.substr(random() % whole.size(), random() % 60);
    }
    const Usage usage = usage_of({family, {{"f", text}}});
    for (const Use& use : usage.uses) {
      ASSERT_FALSE(use.parts.empty()) << text;
      ASSERT_GE(use.place.line, 1) << text;
      ASSERT_LE(use.place.line, std::ranges::count(text, '\n') + 1) << text;
    }
    if (const auto rule = parse_rule(text.substr(0, random() % 12))) check_forbidden(*rule, usage);
  }
}

}  // namespace
}  // namespace gauntlet::source
