#include "judge/unit/c/plain_tests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/unit/c/includes.hpp"
#include "judge/unit/c/written_tests.hpp"
#include "source/language.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::judge::c_tests {
namespace {

struct PlainTest {
  std::string name;
  std::string call;  // a statement that runs it
};
using PlainTests = std::map<std::string, std::vector<PlainTest>>;  // by file

// Whether the statement in these tokens prints, and calls nothing else.
bool only_prints(const source::Code& code, std::size_t first, std::size_t end) {
  if (code.reads(first, {"std", "::"})) first += 2;
  if (!code.is_any(first, {"printf", "puts", "fprintf", "fflush", "cout", "cerr"})) return false;
  for (std::size_t i = first + 2; i < end; ++i) {
    // A variable that is printed may be a count of failures.
    if (code[i].kind == source::Token::Kind::word &&
        !code.is_any(i, {"std", "endl", "flush", "stdout", "stderr"})) {
      return false;
    }
  }
  return true;
}

// The test functions that `main` calls, or none if it does more than that.
std::vector<std::string> called_by(const source::Code& code, const WrittenTest& main,
                                   const WrittenTests& functions) {
  std::vector<std::string> called;
  for (std::size_t i = main.open + 1, end = i; i < main.close; i = ++end) {
    while (end < main.close && code[end].text != ";") ++end;
    const bool is_test = std::ranges::count(functions.tests, code[i].text, &WrittenTest::name) > 0;
    const bool only_uses = code.reads(i, {"(", "void", ")"}) && end == i + 4;
    if (is_test && code.reads(i + 1, {"(", ")", ";"})) {
      if (!has(called, code[i].text)) called.emplace_back(code[i].text);
    } else if (code[i].text == "return" && code.is_any(i + 1, {"0", "EXIT_SUCCESS"}) &&
               end == i + 2) {
      break;
    } else if (!only_prints(code, i, end) && !only_uses) {
      return {};
    }
  }
  return called;
}

std::string call_of_main(const source::Code& code, const WrittenTest& main) {
  const bool has_arguments = !code.is_any(main.head + 2, {")", "void"});
  bool is_const = false;
  for (std::size_t i = main.head; i < main.open; ++i) {
    is_const |= code.reads(i, {"const", "char"}) || code.reads(i, {"char", "const"});
  }
  const std::string arguments = is_const ? "argc, (const char**)(void*)argv" : "argc, argv";
  return fmt::format("{}gauntlet_main({})", code[main.head - 1].text == "void" ? "" : "code = ",
                     has_arguments ? arguments : "");
}

PlainTests find_plain_tests(const source::Sources& tests) {
  PlainTests found;
  std::vector<std::string> without_main;
  bool has_whole_main = false;
  for (const auto& [file, text] : tests.files) {
    if (!is_unit(file)) continue;
    const source::Code code(text, source::Syntax::c);
    const std::optional<WrittenTest> main = find_main(code);
    if (!main) {
      without_main.push_back(file);
      continue;
    }
    for (const std::string& name :
         called_by(code, *main, find_written_tests(code, kit_of(Framework::plain)))) {
      found[file].push_back({name, name + "()"});
    }
    if (found.contains(file)) continue;
    found[file].push_back({fs::path(file).stem(), call_of_main(code, *main)});
    has_whole_main = true;
  }
  // The functions of the other files are then parts of that test.
  if (has_whole_main) return found;
  for (const std::string& file : without_main) {
    const WrittenTests functions = find_written_tests(
        source::Code(tests.files.at(file), source::Syntax::c), kit_of(Framework::plain));
    if (const int line = first_unclear_line(tests.files.at(file), kit_of(Framework::plain))) {
      throw InputError(Diagnostic{
          .file = file,
          .line = line,
          .cause = "this test returns a value, or is under an #if",
          .remedy =
              "Make it a void function that uses assert, or add a main function outside any #if."});
    }
    for (const WrittenTest& test : functions.tests) {
      found[file].push_back({test.name, test.name + "()"});
    }
  }
  return found;
}

std::string with_own_endings(const std::string& text) {
  source::Code code(text, source::Syntax::c);
  const std::optional<WrittenTest> main = find_main(code);
  if (main) {
    const bool has_type = code.is_any(main->head - 1, {"int", "void"});
    const bool is_void = code[main->head - 1].text == "void";
    code.replace(
        main->head - (has_type ? 1 : 0), main->head,
        fmt::format("__attribute__((unused)) static {} gauntlet_main", is_void ? "void" : "int"));
    if (!is_void) code.replace(main->close, "return 0; }");
  }
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (!code.reads(i, {"exit", "("}) || code.is_any(i - 1, {".", "->", "void"})) continue;
    code.replace(code.reads(i - 2, {"std", "::"}) ? i - 2 : i, i, "gauntlet_exit");
  }
  return code.edited();
}

std::string offers_of(const std::string& file, const std::vector<PlainTest>& tests) {
  std::string functions = "\n\n#pragma GCC diagnostic ignored \"-Wcast-qual\"\n";
  std::string offers;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    functions += fmt::format(
        "static int gauntlet_test_{}(int argc, char** argv) {{ int code = 0; (void)argc; "
        "(void)argv; {}; return code; }}\n",
        i, tests[i].call);
    offers += fmt::format("gauntlet_offer({}, {}, gauntlet_test_{}); ", c_literal(file),
                          c_literal(tests[i].name), i);
  }
  return fmt::format("{}__attribute__((constructor)) static void gauntlet_offers(void) {{ {}}}\n",
                     functions, offers);
}

// Whether a check prints a word such as "FAIL", and no assertion follows.
bool only_prints_a_failure(const source::Sources& tests) {
  constexpr std::size_t kReach = 24;
  for (const auto& [file, text] : tests.files) {
    const source::Code code(text, source::Syntax::c);
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].kind != source::Token::Kind::literal || !contains(code[i].text, "FAIL")) continue;
      bool prints = false;
      bool asserts = false;
      for (std::size_t at = i - std::min(i, kReach); at < i + kReach; ++at) {
        prints |= at < i && code.is_any(at, {"printf", "fprintf", "puts", "cout", "cerr"});
        asserts |= at > i && code.reads(at, {"assert", "("}) && code[at].line <= code[i].line + 1 &&
                   code[at].in_directive == code[i].in_directive;
      }
      if (prints && !asserts) return true;
    }
  }
  return false;
}

// A test that only prints its result would pass with any program.
void check_that_tests_can_fail(const PlainTests& found, const source::Sources& tests,
                               const source::Sources& provided) {
  for (const char* sign : {"exit", "Exit", "abort", "throw"}) {
    if (tests.mentions(sign) || provided.mentions(sign)) return;
  }
  const bool asserts = tests.mentions("assert") || provided.mentions("assert");
  if (asserts && !only_prints_a_failure(tests)) return;
  for (const auto& [file, offered] : found) {
    const source::Code code(tests.files.at(file), source::Syntax::c);
    const std::optional<WrittenTest> main = find_main(code);
    bool returns_code = false;
    for (std::size_t i = main ? main->open : 0; main && i < main->close; ++i) {
      returns_code |= code[i].kind == source::Token::Kind::word && code[i].text == "return" &&
                      !(code.is_any(i + 1, {"0", "EXIT_SUCCESS"}) && code[i + 2].text == ";");
    }
    if (returns_code || code.has({"return", "1"}) || code.has({"return", "EXIT_FAILURE"})) continue;
    throw InputError(
        file,
        asserts ? "a check that only prints FAIL cannot fail, since what tests print does not count"
                : "nothing in these tests can fail, since what they print does not count",
        "Use assert, or end with an exit code other than 0.");
  }
}

}  // namespace

source::Sources with_offers(source::Sources tests, const source::Sources& provided) {
  const PlainTests found = find_plain_tests(tests);
  check_that_tests_can_fail(found, tests, provided);
  for (auto& [file, text] : tests.files) {
    if (!source::is_c_family_file(file)) continue;
    text = with_own_endings(text);
    if (found.contains(file)) text += offers_of(file, found.at(file));
  }
  return tests;
}

std::string offered_tests(const source::Sources& tests) {
  std::string lines;
  for (const auto& [file, found] : find_plain_tests(tests)) {
    for (const PlainTest& test : found) {
      lines += fmt::format("{}\t{}\n", fs::path(file).filename().string(), test.name);
    }
  }
  return lines;
}

}  // namespace gauntlet::judge::c_tests
