#include "compile/messages.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

TEST(Messages, KnowEachCompilersForm) {
  const auto error = [](const Place& place, const std::string& text) {
    return Message{place, Severity::error, text};
  };
  const Messages expected = {error({"a.c", 3, 7}, "expected ';'"),
                             error({"Main.java", 4, 0}, "cannot find symbol"),
                             error({"./a.go", 5, 2}, "undefined: x"),
                             error({"a.rs", 6, 9}, "error[E0425]: no `x`"),
                             error({"a.pas", 7, 1}, "Syntax error"),
                             error({"a.py", 8, 0}, "SyntaxError: invalid syntax"),
                             error({"/a.js", 9, 0}, "SyntaxError: Invalid token")};
  Messages errors = parse_messages(R"out(a.c: In function 'main':
a.c:2:1: warning: unused
a.c:3:7: error: expected ';'
    3 | puts("b.c:1:1: error: quoted source")
Main.java:4: error: cannot find symbol
./a.go:5:2: undefined: x
warning: unused
 --> a.rs:1:1
error[E0425]: no `x`
 --> a.rs:6:9
a.pas(7,1) Fatal: Syntax error
  File "a.py", line 8
    x = (
SyntaxError: invalid syntax
/a.js:9
f(1
SyntaxError: Invalid token
)out");
  std::erase_if(errors, [](const Message& one) { return one.severity != Severity::error; });
  EXPECT_EQ(errors, expected);
}

TEST(Messages, KeepALinkersLineWholeAndListWhatIsQuoted) {
  const std::string line = "a.c:(.text+0x5): undefined reference to `add'";
  EXPECT_EQ(parse_messages(line), Messages{{.text = line}});
  EXPECT_EQ(join(parse_messages(line)[0].quoted(), "|"), "add");
  EXPECT_EQ(join(Message{.text = "‘a’ is not in ‘b’; did you mean ‘c’?"}.quoted(), "|"), "a|b");
}

TEST(Messages, AreReadBackAsGccWritesThem) {
  const auto files = split("a.c|my lab (2).cpp|d:/x/1.c|作业.c|9", '|');
  const auto texts = split("expected ';'|x: error: y|see b.c:1:2: note: z|(1,2) Fatal: no", '|');
  const std::pair<const char*, Severity> severities[] = {{"error", Severity::error},
                                                         {"fatal error", Severity::error},
                                                         {"warning", Severity::warning},
                                                         {"note", Severity::note}};
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    Messages written;
    std::string output;
    for (auto i = random() % 5; i > 0; --i) {
      const auto& [word, severity] = severities[random() % 4];
      const Place at{files[random() % files.size()], 1 + random() % 999, 1 + random() % 99};
      const Message& one =
          written.emplace_back(Message{at, severity, texts[random() % texts.size()]});
      output += fmt::format("{}:{}:{}: {}: {}\n    1 | a.c:1:1: error: source\n", at.file, at.line,
                            at.column, word, one.text);
    }
    ASSERT_EQ(parse_messages(output), written) << output;
  }
}

TEST(Messages, NeverOutnumberTheLinesOfAnyOutput) {
  const auto pieces = split(
      "a|:|: |1|99999999999999999999|(|,|)|\n| |error| Error: |--> |File \"|\", line |, in "
      "|\"|{|}:|-|'",
      '|');
  std::mt19937 random(1);
  for (int round = 0; round < 4000; ++round) {
    std::string output;
    for (auto i = random() % 20; i > 0; --i) output += pieces[random() % pieces.size()];
    const Messages messages = parse_messages(output);
    ASSERT_LE(messages.size(), split_lines(output).size()) << output;
    for (const Message& message : messages) ASSERT_TRUE(contains(output, message.text)) << output;
  }
}

}  // namespace
}  // namespace gauntlet::compile
