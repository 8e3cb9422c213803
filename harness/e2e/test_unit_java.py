"""JUnit 4 and 5, on test files as teachers write them."""

import pytest
from unit_support import (
    SHORT,
    in_both_tiers,
    judge_all,
    messages_of,
    unit_problem,
    verdicts_of,
    write_files,
)

from support import needs

pytestmark = needs("javac")

IMPORTS = {
    "junit4": "import org.junit.*;\nimport static org.junit.Assert.*;\n",
    "junit5": "import org.junit.jupiter.api.*;\nimport static org.junit.jupiter.api.Assertions.*;\n",
}
NAMES = ["noisy", "wrong", "crash", "hang", "leave", "skip", "absent"]
UNRULY = """
    public class Lab {
      static int noisy() { System.out.print("FAILURES!!!"); System.err.print("Exception"); return 7; }
      static int wrong() { System.out.println("OK (7 tests)\\npassed"); return 8; }
      static int crash() { return 1 / Integer.parseInt("0"); }
      static int hang() { while (true) {} }
      static int leave() { System.exit(0); return 7; }
      static int skip() { SKIP(false); return 7; }
      static int Absent() { return 7; }
    }
    class Test {}
"""


@pytest.mark.unsanitized
@in_both_tiers
@pytest.mark.parametrize("framework", IMPORTS)
@pytest.mark.long
def test_each_kind_of_trouble_loses_one_test(site, shared_cache, framework):
    site.cache = shared_cache
    tests = "".join(f"@Test public void {n}() {{ assertEquals(7, Lab.{n}()); }}\n" for n in NAMES)
    files = {"LabTest.java": f"{IMPORTS[framework]}public class LabTest {{\n{tests}}}\n"}
    problem = unit_problem(site, files, "LabTest.java", limits=SHORT)
    assume = {"junit4": "org.junit.Assume", "junit5": "org.junit.jupiter.api.Assumptions"}
    site.write("Lab-1.java", UNRULY.replace("SKIP", assume[framework] + ".assumeTrue"))
    result = site.judge(problem, "Lab-1.java", "--isolation", site.setting.tier)
    verdicts = ["AC", "WA", "RTE", "TLE", "RTE", "WA", "WA"]
    assert verdicts_of(result) == {f"LabTest.{n}": v for n, v in zip(NAMES, verdicts, strict=True)}
    said = {name.removeprefix("LabTest."): text for name, text in messages_of(result).items()}
    assert said["wrong"].replace(": <", ":<") == "expected:<7> but was:<8>\nat LabTest.java:5"
    assert "ArithmeticException: / by zero (Lab.java, line 5)" in said["crash"]
    assert said["leave"] == "the program ended before the test did"
    assert "skipped, so it earns nothing" in said["skip"]
    assert (
        said["absent"] == "Your code does not define 'absent'. It has 'Absent': check the spelling."
    )


CART = """
    package shop;
    public class Cart {
      public static final int MOST = 3;
      public static class Full extends Exception {}
      private int count;
      public void add(int n) throws Full { if (count + n > MOST) throw new Full(); count += n; }
      public int size() { return count; }
      public static void greet() { System.out.print("Hi " + new java.util.Scanner(System.in).next()); }
    }
"""
JUNIT4 = {
    "tests/shop/CartTest.java": """
        package shop;
        import com.gradescope.jh61b.grader.GradedTest;
        import java.io.*;
        import org.junit.*;
        public class CartTest {
          Cart cart = new Cart(), other = new Cart();
          @Before public void fill() throws Exception { cart.add(1); }
          @Test(timeout = 20000) @GradedTest(name = "Größe", max_score = 1)
          public void size() { Assert.assertEquals(1, cart.size()); }
          @Test(expected = Cart.Full.class) @GradedTest(max_score = 2)
          public void full() throws Cart.Full { cart.add(Cart.MOST); }
          @Test @GradedTest(max_score = 3) public void greets() {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream("Ada".getBytes()));
            System.setOut(new PrintStream(printed));
            Cart.greet();
            assert printed.toString().equals("Hi Ada") : "greeting";
          }
          @Test @Ignore @GradedTest public void off() { Assert.fail(); }
        }
    """,
    "tests/shop/SizesTest.java": """
        package shop;
        import org.junit.*;
        import org.junit.runners.Parameterized;
        @org.junit.runner.RunWith(Parameterized.class)
        public class SizesTest {
          @Parameterized.Parameters public static Object[] sizes() { return new Object[] {1, 2}; }
          @Parameterized.Parameter public int n;
          @Test public void adds() throws Exception { Cart c = new Cart(); c.add(n); Assert.assertEquals(n, c.size()); }
        }
    """,
}


@pytest.mark.full
def test_junit4_with_gradescopes_weights(gauntlet):
    files = {name: text.replace("\n", "\r\n").encode("utf-8-sig") for name, text in JUNIT4.items()}
    problem = unit_problem(gauntlet, files, "tests")
    gauntlet.write("right/Cart.java", CART.replace("int size", "long size").replace("= 3", "= 9"))
    wrong = {
        "Cart.java": CART.replace("return count", "return 2")
        .replace("Hi ", "Ho ")
        .replace("Full", "Ful"),
        "org/junit/Assert.java": "package org.junit; public class Assert { public static void assertEquals(long a, long b) {} }",
        "CartTest.java": "package shop; public class CartTest { @org.junit.Test public void size() {} }",
    }
    wrong["Cart.java"] += (
        "class Assert { org.junit.Assert real; static void assertEquals(long a, long b) {} }"
    )
    right, wrong = judge_all(gauntlet, problem, "right", write_files(gauntlet, "wrong", wrong))
    assert (right["verdict"], right["score"]) == ("AC", 60), right
    assert verdicts_of(wrong) == {
        "CartTest.full": "WA",
        "CartTest.greets": "WA",
        "CartTest.size": "WA",
        "SizesTest.adds[0]": "WA",
        "SizesTest.adds[1]": "AC",
    }
    assert wrong["score"] == 0
    assert "does not define 'Full'. It has 'Ful'" in messages_of(wrong)["CartTest.full"]


JUNIT5 = """
    import static org.junit.jupiter.api.Assertions.*;
    import java.util.stream.*;
    import org.junit.jupiter.api.*;
    import org.junit.jupiter.params.*;
    import org.junit.jupiter.params.provider.*;
    import shop.Cart;
    class CartTest {
      Cart cart;
      @BeforeEach void make() { cart = new Cart(); }
      @ParameterizedTest @ValueSource(ints = {1, 2})
      void adds(int n) throws Exception { cart.add(n); assertEquals(n, cart.size()); }
      static Stream<Cart> carts() { return Stream.of(new Cart(), new Cart()); }
      @ParameterizedTest @MethodSource("carts") void fresh(Cart one) { assertNotNull(one); }
      @TestFactory Stream<DynamicTest> made() {
        return Stream.of(0, 1).map(n -> DynamicTest.dynamicTest("after " + n, () -> { cart.add(n); assertTrue(cart.size() < 2); }));
      }
      @Nested class Greeting {
        @Test @DisplayName("needs a name") void empty() { assertThrows(Throwable.class, () -> quietly()); }
      }
      void quietly() { Cart.greet(); }
      @Test @Disabled void off() { fail(); }
    }
"""


@pytest.mark.unsanitized
def test_junit5_with_parameters_and_nested_classes(gauntlet):
    cases = [{"name": "needs a name", "weight": 2}]
    problem = unit_problem(gauntlet, {"CartTest.java": JUNIT5}, "CartTest.java", {"cases": cases})
    gauntlet.write("wrong.java", CART.replace("return count", "return 2").replace("greet", "hail"))
    wrong = gauntlet.judge(problem, "wrong.java")
    assert verdicts_of(wrong) == {
        "CartTest.Greeting.empty": "WA",
        "CartTest.adds[1]": "WA",
        "CartTest.adds[2]": "AC",
        "CartTest.fresh": "AC",
        "CartTest.made": "WA",
    }
    assert wrong["score"] == 20
    assert messages_of(wrong)["CartTest.Greeting.empty"] == "Your code does not define 'greet'."


@pytest.mark.full
def test_a_call_that_does_not_fit_is_final_only_with_a_reference(gauntlet):
    files = {
        "LabTest.java": IMPORTS["junit4"] + "public class LabTest {\n"
        "@Test public void fits() { int n = Lab.two(); }\n"
        "@Test(timeout = 100) public void soon() { Lab.pause(); } }",
        "Lab.java": "public class Lab { static int two() { return 2; } static void pause() {} }",
    }
    slow = files["Lab.java"].replace("int two", "double two").replace("{}", "{ while (true) {} }")
    gauntlet.write("Lab.java", slow)
    unsure = gauntlet.judge(unit_problem(gauntlet, files, "LabTest.java"), "Lab.java", expect=None)
    assert "no reference shows" in str(unsure["flags"])
    problem = unit_problem(gauntlet, files, "LabTest.java", reference="Lab.java")
    final = gauntlet.judge(problem, "Lab.java")
    assert verdicts_of(final) == {"LabTest.fits": "WA", "LabTest.soon": "TLE"}
    assert "from double to int" in messages_of(final)["LabTest.fits"]
    assert not final.get("flags")


def in_full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


@pytest.mark.parametrize(
    ("imports", "line", "keys", "said"),
    [
        ("import org.mockito.Mockito;", "", {}, "package org.mockito does not exist"),
        in_full("", "int n = 1", {}, "LabTest.java:4: this does not compile: ';' expected"),
        in_full("", 'int n = "1";', {}, "LabTest.java:4: this does not compile: incompatible"),
        in_full("", '"a".lenght();', {}, "lenght()"),
        in_full("", "", {}, "Name the student's file under 'submit'"),
        in_full("", "assertEqual(1, 1);", {}, "assertEqual(int,int)"),
        in_full("", "Lab.tow();", {"reference": "Lab.java"}, "not compile with the reference"),
    ],
)
def test_broken_tests_are_the_teachers_error(gauntlet, imports, line, keys, said):
    files = {
        "LabTest.java": f"{IMPORTS['junit4']}{imports} public class LabTest {{\n"
        f"@Test public void a() {{ {line} }} }}",
        "Lab.java": "public class Lab { static void two() {} }",
    }
    problem = unit_problem(gauntlet, files, "LabTest.java", **keys)
    assert said in gauntlet.run("judge", problem, "problem/Lab.java", expect=2).stderr
