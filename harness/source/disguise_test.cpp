#include "source/disguise.hpp"

#include <gtest/gtest.h>

namespace gauntlet::source {
namespace {

constexpr const char* kPythonText = "print(sum(map(int, input().split())))\n";
constexpr const char* kCText = "#include <stdio.h>\nint main() { printf(\"1\"); }\n";

// A "?" marks a language that was guessed from the text.
std::string name_to_build(const std::string& name, const std::string& text) {
  const auto found = true_name_of({name, Content::of_text(text)}, load_languages());
  return found ? found->name.string() + (found->by_content ? "?" : "") : "";
}

TEST(Disguise, AnExtensionWithinTheNameGivesTheLanguage) {
  for (const char* name :
       {"a/sum.py.bak", "a/#sum.py#", "a/sum.py3", "a/sum.py~", "a/sum.py_old"}) {
    EXPECT_EQ(name_to_build(name, "pass"), "a/sum.py") << name;
  }
}

TEST(Disguise, OtherwiseTheTextDoes) {
  EXPECT_EQ(name_to_build("homework.txt", kPythonText), "homework.py?");
  EXPECT_EQ(name_to_build("sum", kCText), "sum.c?");
  EXPECT_EQ(name_to_build("sum.c", kPythonText), "sum.py?");
  EXPECT_EQ(name_to_build("sum.py", kCText), "sum.c?");
}

TEST(Disguise, DataProseAndRightlyNamedSourcesAreNone) {
  EXPECT_EQ(name_to_build("sum.py", kPythonText), "");
  EXPECT_EQ(name_to_build("sum.cpp", kCText), "");
  EXPECT_EQ(name_to_build("input.txt", "1 2\n"), "");
  EXPECT_EQ(name_to_build("tasks.json", kPythonText), "");
  EXPECT_EQ(name_to_build("notes.txt", "I used input() and print(a), but it fails"), "");
  EXPECT_EQ(name_to_build("sum.py.pdf", "%PDF-1.4"), "");
  EXPECT_EQ(name_to_build("log.c", "void log() {\n  fprintf(fopen(\"a\", \"w\"), \"\");\n}\n"), "");
}

TEST(Disguise, CodeThatCannotBeBuiltIsNamed) {
  const auto kind = [](const std::string& name, const std::string& text) {
    return unbuildable_kind_of({name, Content::of_text(text)}, load_languages()).value_or("");
  };
  EXPECT_EQ(kind("lab.ipynb", "{}"), "a Jupyter notebook");
  EXPECT_NE(kind("Program.cs", "class A {}"), "");
  EXPECT_NE(kind("sum.py.pdf", "%PDF-1.4"), "");
  EXPECT_EQ(kind("report.pdf", "%PDF-1.4"), "");
}

}  // namespace
}  // namespace gauntlet::source
