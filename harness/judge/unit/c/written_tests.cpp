#include "judge/unit/c/written_tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "judge/unit/c/all_tokens.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge::c_tests {
namespace {

using source::Code;
using source::Token;

// The text of the string literals from `at` on, which moves past them. There is none if they hold
// an escape that is rare in a name.
std::optional<std::string> read_literals(const Code& code, std::size_t& at) {
  if (!code[at].text.starts_with('"')) return std::nullopt;
  std::string text;
  for (; code[at].text.starts_with('"') && code[at].text.size() >= 2; ++at) {
    const std::string_view part = code[at].unquoted();
    for (std::size_t i = 0; i < part.size(); ++i) {
      const bool is_escape = part[i] == '\\';
      if (is_escape) ++i;
      if (is_escape && (i == part.size() || !contains("\\\"'?", part.substr(i, 1)))) {
        return std::nullopt;
      }
      if (static_cast<unsigned char>(part[i]) < ' ') return std::nullopt;
      text += part[i];
    }
  }
  return text;
}

// These two read the arguments from `at` on. They give an empty name for a disabled test, and none
// if the text does not show it.
std::optional<std::string> googletest_name(const Code& code, std::size_t at) {
  if (code[at + 1].text != "," || code[at + 3].text != ")") return std::nullopt;
  if (code[at].text.starts_with("DISABLED_") || code[at + 2].text.starts_with("DISABLED_")) {
    return "";
  }
  // A name such as MAYBE_Slow is often a macro.
  if (code.has({"define", code[at].text}) || code.has({"define", code[at + 2].text})) {
    return std::nullopt;
  }
  return fmt::format("{}.{}", code[at].text, code[at + 2].text);
}

std::optional<std::string> quoted_name(const Code& code, std::size_t at, std::string_view macro) {
  if (macro.ends_with("_METHOD") || macro.ends_with("_FIXTURE")) at += 2;
  const std::optional<std::string> name = read_literals(code, at);
  const std::optional<std::string> tags =
      code[at].text == "," ? read_literals(code, ++at) : std::string();
  if (!name || !tags || code[at].text != ")" || trim(*name).empty() || !is_valid_utf8(*name) ||
      name->starts_with("./")) {
    return std::nullopt;
  }
  if (contains(*tags, "[.") || contains(*tags, "[!hide]")) return "";
  // The versions of Catch disagree on whether these hide a test.
  if (contains(*tags, "[hide]") || contains(*tags, "[!benchmark]")) return std::nullopt;
  return std::string(trim((macro.starts_with("SCENARIO") ? "Scenario: " : "") + *name));
}

bool starts_one_test(std::string_view macro, const Kit& kit) {
  if (kit.framework == Framework::googletest) return macro == "TEST" || macro == "TEST_F";
  static const std::vector<std::string> macros =
      split_words("TEST_CASE TEST_CASE_METHOD TEST_CASE_FIXTURE SCENARIO SCENARIO_METHOD");
  return has(macros, macro);
}

bool makes_other_tests(std::string_view macro) {
  static const std::vector<std::string> starts = split_words(
      "TYPED_TEST INSTANTIATE_T RegisterTest TEMPLATE_TEST_CASE TEMPLATE_PRODUCT_TEST_CASE "
      "TEMPLATE_LIST_TEST_CASE METHOD_AS_TEST_CASE REGISTER_TEST_CASE ANON_TEST_CASE "
      "TEST_CASE_TEMPLATE TEST_CASE_CLASS SCENARIO_TEMPLATE SCENARIO_CLASS");
  return macro == "TEST_P" ||
         std::ranges::any_of(starts, [&](const auto& start) { return macro.starts_with(start); });
}

WrittenTest with_body(const Code& code, std::size_t head, std::string name) {
  const std::size_t open = code.closing(head + 1) + 1;
  return {std::move(name), head, open, code.closing(open)};
}

WrittenTests find_macros(const Code& code, const Kit& kit) {
  WrittenTests found;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].kind != Token::Kind::word) continue;
    std::string_view macro = code[i].text;
    if (macro.starts_with(kit.macro_prefix)) macro.remove_prefix(kit.macro_prefix.size());
    const bool is_skip = kit.framework == Framework::doctest && code.reads(i, {"skip", "("}) &&
                         code.is_any(i - 1, {"*", "::"});
    const bool is_one = starts_one_test(macro, kit);
    if (!is_one && !is_skip && !makes_other_tests(macro)) continue;
    const bool has_body = !code[i].in_directive && code[i + 1].text == "(" &&
                          code[code.closing(i + 1) + 1].text == "{";
    std::optional<std::string> name;
    if (is_one && has_body) {
      name = kit.framework == Framework::googletest ? googletest_name(code, i + 2)
                                                    : quoted_name(code, i + 2, macro);
    }
    if (!name && found.unclear_line == 0) found.unclear_line = code[i].line;
    if (has_body) found.tests.push_back(with_body(code, i, name.value_or("")));
  }
  return found;
}

// The functions outside any class or namespace whose names fit.
template <typename Fits>
std::vector<WrittenTest> find_functions(const Code& code, const Fits& fits) {
  std::vector<WrittenTest> found;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].in_directive) continue;
    if (code[i].text == "{") {
      i = code.closing(i);
    } else if (code[i + 1].text == "(" && fits(i) && code[code.closing(i + 1) + 1].text == "{") {
      found.push_back(with_body(code, i, std::string(code[i].text)));
    }
  }
  return found;
}

bool is_test_function(std::string_view name) {
  return name.starts_with("test") && name.size() > 4 &&
         std::islower(static_cast<unsigned char>(name[4])) == 0;
}

WrittenTests find_test_functions(const Code& code) {
  const auto is_test = [&](std::size_t i) {
    return is_test_function(code[i].text) &&
           (code[i + 2].text == ")" || code.reads(i + 2, {"void", ")"}));
  };
  WrittenTests found{.tests = find_functions(code, is_test)};
  for (WrittenTest& test : found.tests) {
    // Nothing shows whether a test that returns 1 has passed or failed.
    if (code[test.head - 1].text == "void") continue;
    test.name.clear();
    if (found.unclear_line == 0) found.unclear_line = code[test.head].line;
  }
  return found;
}

}  // namespace

WrittenTests find_written_tests(const Code& code, const Kit& kit) {
  WrittenTests found = kit.is_plain() ? find_test_functions(code) : find_macros(code, kit);
  std::erase_if(found.tests, [&](const WrittenTest& test) { return test.close >= code.size(); });
  return found;
}

int first_unclear_line(std::string_view text, const Kit& kit) {
  const int line = find_written_tests(Code(text, source::Syntax::c), kit).unclear_line;
  if (line != 0) return line;
  return first_conditional_call(text, [&](std::string_view word) {
    if (kit.is_plain()) return word == "main" || is_test_function(word);
    if (word.starts_with(kit.macro_prefix)) word.remove_prefix(kit.macro_prefix.size());
    return starts_one_test(word, kit) || makes_other_tests(word);
  });
}

std::optional<WrittenTest> find_main(const Code& code) {
  const auto found = find_functions(code, [&](std::size_t i) { return code[i].text == "main"; });
  if (found.empty() || found.front().close >= code.size()) return std::nullopt;
  return found.front();
}

std::string c_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = byte >= ' ' && byte < 127 && !contains("\\\"?", std::string_view(&c, 1));
    literal += is_plain ? std::string(1, c) : fmt::format("\\{:03o}", byte);
  }
  return literal + "\"";
}

}  // namespace gauntlet::judge::c_tests
