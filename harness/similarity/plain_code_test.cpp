#include "similarity/plain_code.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "similarity/features.hpp"
#include "support/text.hpp"

namespace gauntlet::similarity {
namespace {

using source::Family;

Features features_in(const std::string& text, Family family, Unused unused = Unused::left_out) {
  return features_of(plain_code_of({{"", text, family}}, unused));
}

void expect_same_features(Family family, const std::string& original, const std::string& copy) {
  EXPECT_GT(features_in(original, family).size(), 50U);
  EXPECT_EQ(features_in(original, family), features_in(copy, family));
  EXPECT_NE(features_in(original, family), features_in(replace_all(copy, "%", "/"), family));
}

TEST(PlainCode, DisguisesOfCMakeNoDifference) {
  expect_same_features(Family::cpp, R"(
    #include <cstdio>
    int gcd(int a, int b) { while (b > 0) { int r = a % b; a = b; b = r; } return a; }
    int main() {
      int n, sum = 0;
      scanf("%d", &n);
      std::vector<int> all(n);
      for (int i = 1; i <= n; i++) sum += gcd(i, n) + all[i];
      printf("%d\n", sum);
    })",
                       R"(
    #include <bits/stdc++.h>
    #define NEVER(x) (x * 2)
    using namespace std;
    const int LIMIT = 1000;
    static long common(long, long);
    struct Spare { int size() { return helper(3); } };
    int helper(int x) { return x * x + 1; }
    int main()  // my own work
    {
      long count;
      long total;
      total = 0;
      scanf("%d", &count);
      vector<long long> table(count);
      long k = 1;
      while (k <= count) {
        total = total + common(k, count) + table[k];
        ++k;
      }
      printf("%d\n", total);
    }
    static long common(long x, long y)
    {
      for (; y > 0;) { long rest; rest = x % y; x = y; y = rest; }
      return x;
    })");
}

TEST(PlainCode, NamesInFStringsMakeNoDifference) {
  const std::string text = R"(
count = int(input())
for turn in range(count):
    print(f"{turn + 1} of {count:>3}: {turn % count}", rf'{abs(count - turn)!r}')
)";
  expect_same_features(Family::python, text,
                       replace_all(replace_all(text, "count", "n"), "turn", "i"));
}

TEST(PlainCode, DisguisesOfJavaMakeNoDifference) {
  expect_same_features(Family::java, R"(
    import java.util.*;
    class A {
      int size;
      void grow(int by) { size = (size + by) % 7; }
      public static void main(String[] args) {
        List<Integer> all = new ArrayList<Integer>();
        A a = new A();
        for (int x : all) if (x > 2) a.grow(x);
      }
    })",
                       R"(
    package lab;
    class Spare { void larger(int x) { System.out.println(x); } }
    public final class Main {
      public static void main(String words[]) {
        var list = new ArrayList<>();
        final Main m = new Main();
        for (long item : list) { if (item > 2) { m.larger(item); } }
      }
      private void larger(long step) { this.n = (this.n + step) % 7; }
      private long n;
    })");
}

TEST(PlainCode, DisguisesOfPythonMakeNoDifference) {
  expect_same_features(Family::python, R"(
import sys
def digits(n):
    total = 0
    while n > 0:
        total += n % 10
        n //= 10
    return total
def show(values): print(max(values), 'is the most')
show([digits(int(x)) for x in input().split()])
)",
                       R"(
from math import (gcd,
                  sqrt)
def report(found):
  """Prints the best."""
  print(max(found),
"is the most")  # done
def spare(x):
  return x + 1
def cross_sum(k):
  s = 0
  while k > 0: s = s + k % 10; k //= 10
  return s
report([cross_sum(int(w))
        for w in input().split()])
)");
}

TEST(PlainCode, DisguisesOfOtherLanguagesMakeNoDifference) {
  expect_same_features(Family::pascal,
                       "program a; function f(n: integer): integer; begin f := n mod 7 + n * n; "
                       "end; function g(n: integer): integer; begin g := 1 + f(n); end; begin "
                       "writeln(g(3) + f(4), '%'); end.",
                       "PROGRAM b; FUNCTION Two(k: LongInt): LongInt; BEGIN Two := 1 + One(k) END; "
                       "{ mine } FUNCTION One(k: LongInt): LongInt; BEGIN One := k MOD 7 + k * k "
                       "END; BEGIN WriteLn(Two(3) + One(4), '%') END.");
  expect_same_features(
      Family::other,
      "function f(n) {\n let r = n % 7\n return r * n\n}\nconst x = read()\nlog(f(x) + f(2))\n",
      "var y = read(); // mine\nlog(g(y) + g(2));\nfunction g(k) { var s = k % 7; return s * k; }");
  expect_same_features(Family::other, "my $a = <>; my $b = $a % 7; print $a * $b + $a - 3, $b;",
                       "# it's mine\nmy $x = <>;\nmy $y = $x % 7;\nprint $x * $y + $x - 3, $y;");
}

TEST(PlainCode, FunctionsThatOthersMayCallAreKept) {
  const std::string main = "int main() { int a = read(), b = read(); print(a * b + a - b, a); }";
  const std::string function = "int twice(int x) { return 2 * x; }";
  EXPECT_EQ(features_in(main + function, Family::c), features_in(main, Family::c));
  EXPECT_NE(features_in(main + function, Family::c, Unused::kept), features_in(main, Family::c));
  EXPECT_FALSE(features_in(function, Family::c).empty());
  const std::string start = "class A { " + replace_all(main, "int main", "void main");
  EXPECT_NE(features_in(start + "int compareTo(A a) { return 2; } }", Family::java),
            features_in(start + "}", Family::java));
}

TEST(PlainCode, AnyTextGivesWholeStatementsOnItsLines) {
  const std::vector<std::string> words = split(
      "a|main|(|)|{|}|[|]|<|>|;|,|:|=|+|++|.|@|1|\"|\n|\n  | |for |if |def |class |import |#define "
      "|#|begin |end |function |this|struct |\\\n|\xFF",
      '|');
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (auto i = random() % 40; i > 0; --i) text += words[random() % words.size()];
    const PlainCode code =
        plain_code_of({{"", text, static_cast<Family>(round % 6)}}, Unused::left_out);
    for (const Routine& routine : code) {
      ASSERT_EQ(routine.symbols.back().shape, kEndOfStatement) << text;
      ASSERT_GE(routine.symbols.front().line, 1) << text;
      ASSERT_LE(routine.symbols.back().line, 1 + std::ranges::count(text, '\n')) << text;
    }
    ASSERT_TRUE(std::ranges::is_sorted(features_of(code))) << text;
  }
}

}  // namespace
}  // namespace gauntlet::similarity
