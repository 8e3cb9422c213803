// DMOJ's checkers and interactors. The common built-in checkers are Gauntlet's comparisons. The
// others, and a problem's own Python modules, run under driver.py.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "embedded/dmoj/driver.py.hpp"
#include "embedded/unbuffered.c.hpp"
#include "formats/dmoj/parts.hpp"
#include "formats/json_file.hpp"
#include "formats/plain/file_kinds.hpp"
#include "formats/reading.hpp"
#include "source/language.hpp"
#include "support/patterns/pattern.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::size_t kLargestDmojSource = 16 * kMebibyte;

// A case's `checker` is a name, or a map with a name and arguments.
struct DmojChecker {
  const Setting* place = nullptr;
  std::string name = "standard";
  const Setting* arguments = nullptr;

  const Setting* find(const char* key) const {
    return arguments != nullptr ? arguments->find(key) : nullptr;
  }
};

DmojChecker checker_in(const DmojScope& scope) {
  const Setting* const value = scope.find("checker");
  if (value == nullptr) return {};
  const Setting& name = value->is_map() ? value->at("name") : *value;
  return {&name, name.text(), value->is_map() ? value->find("args") : nullptr};
}

std::optional<Comparison> comparison_for(const DmojChecker& checker) {
  if (checker.name == "standard") return Comparison{};
  if (checker.name == "identical") return Comparison{.mode = CompareMode::exact};
  if (checker.name == "sorted" && checker.find("split_on") == nullptr) {
    return Comparison{.mode = CompareMode::unordered};
  }
  if (!is_one_of(checker.name, "floats floatsabs floatsrel")) return std::nullopt;
  const Setting* const digits = checker.find("precision");
  const Setting* const mode = checker.find("error_mode");
  const std::size_t kind = mode != nullptr ? mode->choice({"default", "absolute", "relative"}) : 0;
  const double tolerance = std::pow(10, digits != nullptr ? -digits->integer(-20, 300) : -6);
  Comparison rules;
  if (checker.name != "floatsrel" && kind != 2) rules.absolute_tolerance = tolerance;
  if (checker.name != "floatsabs" && kind != 1) rules.relative_tolerance = tolerance;
  return rules;
}

Json json_of(const Setting& value) {
  if (value.is_scalar()) {
    const std::string word = lowercase(value.text());
    if (is_one_of(word, "true false yes no")) return value.flag();
    if (const auto integer = parse_integer(word)) return *integer;
    const auto number = parse_number(word);
    return number ? Json(*number) : Json(value.text());
  }
  Json made = value.is_list() ? Json::array() : Json::object();
  for (const Setting& inner : value.is_list() ? value.items() : value.entries()) {
    (value.is_list() ? made.emplace_back() : made[inner.key()]) = json_of(inner);
  }
  return made;
}

// A program that DMOJ calls through its "bridge".
Checker bridged_program(const DmojProblem& dmoj, const Setting& map, bool is_interactive) {
  const Setting* const type = map.find("type");
  const std::string kind = type != nullptr ? type->text() : "default";
  if (!is_one_of(kind, "default testlib coci cms") || (kind == "cms" && is_interactive)) {
    refuse_feature(*type, "bridged programs of type " + excerpt(kind, 60));
  }
  Checker checker{.program = dmoj.program(map.at("files"), map.find("flags"), is_interactive),
                  .convention = kind == "cms" ? CheckerConvention::cms : CheckerConvention::testlib,
                  .interactive = is_interactive};
  const std::string output = is_interactive ? "/dev/null" : "output";
  if (is_interactive) {
    checker.call =
        kind == "testlib" ? split_words("input /dev/null answer") : split_words("input answer");
  }
  if (const Setting* const call = map.find("args_format_string")) {
    const std::string line =
        replace_all(replace_all(call->text(), "{input_file}", "input"), "{answer_file}", "answer");
    checker.call = split_words(replace_all(line, "{output_file}", output));
  }
  return checker;
}

// Copies a problem's Python module beside the driver, and returns its name there.
std::string add_module(const DmojProblem& dmoj, const Setting& name, const fs::path& folder) {
  const fs::path file = dmoj.file(name);
  const std::string text = read_user_file(file, kLargestDmojSource);
  // Parameters that are only declared do no harm.
  std::string body;
  for (const std::string& line : split_lines(text)) {
    if (!trim(line).starts_with("def ")) body += line + '\n';
  }
  const auto lacking = find_pattern(
      R"(\b(submission_language|execution_time|run_on_error)\b|\[.(result|case).\]|\bresult\.(max_memory|proc_output|execution_time)|dmoj\.(executors|judgeenv|cptbox|graders\.(standard|signature|bridged|custom)))",
      body, false);
  if (lacking) {
    throw unsupported(file, fmt::format("a Python checker or judge that uses {}", *lacking));
  }
  std::string module = "own_" + file.stem().native() + ".py";
  write_file(folder / module, text);
  return module;
}

fs::path new_driver(const DmojProblem& dmoj) {
  fs::path folder = new_folder_in(dmoj.scratch) / "checker";
  write_file(folder / "main.py", embedded::dmoj_driver_py);
  return folder;
}

Checker custom_judge(const DmojProblem& dmoj, const Setting& name) {
  const std::string text = read_user_file(dmoj.file(name), kLargestDmojSource);
  if (!contains(text, "InteractiveGrader") ||
      find_pattern(
          R"(def (grade|check_result|_launch_process|_interact_with_process|_generate_binary)\b)",
          text, false)) {
    refuse_feature(name, "a custom judge that does more than interact");
  }
  const fs::path folder = new_driver(dmoj);
  return {.program = folder, .arguments = {add_module(dmoj, name, folder)}, .interactive = true};
}

std::string facts_of(const DmojCase& given, std::size_t position) {
  return Json{{"point_value", given.points},
              {"batch", given.batch},
              {"case_position", position},
              {"ends_batch", given.is_last_of_batch}}
      .dump();
}

void use_driver(DmojProblem& dmoj, std::vector<DmojCase>& cases) {
  const fs::path folder = new_driver(dmoj);
  Checker& driver = dmoj.problem.defaults.check.checker.emplace(Checker{.program = folder});
  // The driver finds the submission's source as what is left in its folder without these.
  std::string others = "input\nanswer\n";
  for (const auto& [language, files] : dmoj.problem.provide) {
    for (const fs::path& file : files) others += file.filename().native() + '\n';
  }
  std::map<std::string, std::string> names;
  const auto call_of = [&](const DmojChecker& checker, const std::string& facts) {
    const auto [known, is_new] = names.try_emplace(checker.name, checker.name);
    if (is_new && contains(checker.name, ".")) {
      known->second = add_module(dmoj, *checker.place, folder);
      driver.sees_submission |= contains(read_file(folder / known->second), "submission_source");
    } else if (is_new && !is_one_of(checker.name,
                                    "standard identical sorted unordered floats floatsabs "
                                    "floatsrel rstripped easy linecount linematches")) {
      refuse_feature(*checker.place,
                     fmt::format("the checker '{}'{}", excerpt(checker.name, 60),
                                 checker.name == "bridged" ? " for only some cases" : ""));
    }
    const Json arguments =
        checker.arguments != nullptr ? json_of(*checker.arguments) : Json::object();
    return std::vector{known->second, facts,
                       arguments.dump(-1, ' ', true, Json::error_handler_t::replace)};
  };
  for (std::size_t i = 0; i < cases.size(); ++i) {
    cases[i].test.check.checker_arguments =
        call_of(checker_in(cases[i].scope), facts_of(cases[i], i));
  }
  if (driver.sees_submission) {
    write_file(folder / "not_submitted.py", "NAMES = " + Json(split_lines(others)).dump() + "\n");
  }
  dmoj.problem.defaults.check.checker_arguments = cases.back().test.check.checker_arguments;
}

}  // namespace

fs::path DmojProblem::program(const Setting& files, const Setting* flags,
                              bool is_unbuffered) const {
  std::string defines;
  for (const std::string& flag : flags != nullptr ? flags->texts() : std::vector<std::string>{}) {
    if (flag.starts_with("-D")) {
      defines += "#define " +
                 (contains(flag, "=") ? flag.substr(2).replace(flag.find('=') - 2, 1, " ")
                                      : flag.substr(2) + " 1") +
                 "\n";
    } else if (!find_pattern(R"(\A-(O|W|w|std=|lm\z|static|march))", flag, false)) {
      refuse_feature(*flags, "the compiler flag " + excerpt(flag, 60));
    }
  }
  const std::vector<Setting> names = files.is_list() ? files.items() : std::vector{files};
  if (names.empty()) files.fail("this names no file", "Name the program's source.");
  fs::path first = file(names.front());
  if (first.extension() == ".py2") refuse_feature(files, "programs in Python 2");
  if (names.size() == 1 && defines.empty() && !is_unbuffered) return first;
  fs::path folder = new_folder_in(scratch) / first.stem();
  for (const Setting& name : names) {
    const fs::path source = file(name);
    std::string text(without_bom(read_user_file(source, kLargestDmojSource)));
    if (source::is_c_family_file(source) && !source::is_c_header(source)) {
      text = defines + text + "\n" + std::string(is_unbuffered ? embedded::unbuffered_c : "");
    } else if (is_unbuffered && source == first && first.extension() == ".py") {
      text.insert(0, "import sys; sys.stdout.reconfigure(line_buffering=True)\n");
    }
    write_file(folder / source.filename(), text);
  }
  if (is_there(problem.folder / "testlib.h")) {
    Content::of_file(problem.folder / "testlib.h").write_to(folder / "testlib.h");
  }
  return folder;
}

void read_dmoj_checking(DmojProblem& dmoj, const DmojScope& top, std::vector<DmojCase>& cases) {
  if (cases.empty()) return;
  std::optional<Checker>& checker = dmoj.problem.defaults.check.checker;
  const DmojChecker usual = checker_in(top);
  const auto all_cases = [&](const auto& test) {
    return std::ranges::all_of(
        cases, [&](const DmojCase& given) { return test(checker_in(given.scope)); });
  };
  const Setting* const judge = top.find("custom_judge");
  if (judge != nullptr) {
    checker = custom_judge(dmoj, *judge);
  } else if (const Setting* const interactor = top.find("interactive")) {
    checker = bridged_program(dmoj, *interactor, true);
  } else if (usual.name == "bridged" && usual.arguments != nullptr &&
             all_cases([&](const DmojChecker& own) { return own.place == usual.place; })) {
    checker = bridged_program(dmoj, *usual.arguments, false);
  } else if (!all_cases([](const DmojChecker& own) { return comparison_for(own).has_value(); })) {
    use_driver(dmoj, cases);
  } else {
    dmoj.problem.defaults.check.comparison = comparison_for(usual).value_or(Comparison{});
  }
  for (std::size_t i = 0; i < cases.size(); ++i) {
    Case& test = cases[i].test;
    test.check.checker = checker;
    if (judge != nullptr) test.check.checker_arguments = {facts_of(cases[i], i)};
    if (!checker) test.check.comparison = comparison_for(checker_in(cases[i].scope)).value();
    test.origin.own_comparison = test.check.comparison != dmoj.problem.defaults.check.comparison;
    if (checker && checker->is_testlib()) {
      test.check.scores = {.mode = CheckerScores::Mode::lenient, .out_of = cases[i].points};
    }
  }
}

}  // namespace gauntlet::formats
