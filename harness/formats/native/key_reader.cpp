#include "formats/native/key_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "formats/native/foreign_keys.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

std::vector<std::string> read_declared_names(const Setting& value) {
  std::vector<std::string> names = value.texts();
  if (names.empty()) value.fail("'submit' is empty", "Name at least one file.");
  for (const std::string& name : names) {
    if (is_inner_path(name) && !name.starts_with('.') && !contains(name, "*")) continue;
    value.fail(fmt::format("'{}' cannot be the name of a student's file", excerpt(name, 100)),
               "Write a name such as stack.c or src/Stack.java.");
  }
  return names;
}

}  // namespace

bool is_inner_path(const std::string& path) {
  return std::ranges::all_of(split(path, '/'), [](const std::string& part) {
    return !part.empty() && part != "." && part != ".." && part.find('\0') == std::string::npos;
  });
}

void KeyReader::check_keys(const Setting& map, const std::vector<std::string>& keys) {
  for (const Setting& entry : map.entries()) {
    if (has(keys, entry.key())) continue;
    faults_.add(entry.diagnostic(fmt::format("unknown key '{}'", excerpt(entry.key(), 60)),
                                 remedy_for_key(entry.key(), keys)));
  }
}

void KeyReader::read(const Setting& value, Comparison& rules) {
  rules = {};
  refuse_foreign_mode(value);
  if (!value.is_map()) return read(value, rules.mode);
  read<Comparison>(value, rules);
  if (rules.mode == CompareMode::unordered && rules.has_tolerance()) {
    value.at(rules.absolute_tolerance ? "absolute_tolerance" : "relative_tolerance")
        .fail("lines in any order cannot be compared with a tolerance",
              "Use another mode, or a checker.");
  }
  if (rules.exact_space && rules.mode != CompareMode::tokens) {
    value.at("exact_space").fail("'exact_space' belongs to another mode", "Add 'mode: tokens'.");
  }
  if (rules.blank_lines && rules.mode != CompareMode::lines) {
    value.at("blank_lines").fail("'blank_lines' belongs to another mode", "Use 'mode: lines'.");
  }
  if (rules.loose_line_ends && rules.mode != CompareMode::exact && !rules.exact_space) {
    value.at("loose_line_ends")
        .fail("'loose_line_ends' has no effect where white space does not count",
              "Add 'mode: exact', or remove it.");
  }
}

void KeyReader::read(const Setting& value, Checker& checker) {
  if (!value.is_map()) return read(value, checker.program);
  read<Checker>(value, checker);
  value.at("program");  // fails if it is missing
  const bool can_drive = checker.convention == CheckerConvention::icpc ||
                         ((checker.is_testlib() || checker.convention == CheckerConvention::cms) &&
                          checker.passes == 1);
  if (checker.drives_submission() && !can_drive) {
    value.fail("a checker of this convention cannot run the submission in this way",
               "Use 'convention: icpc'.");
  }
  if (!checker.then.empty() && !(checker.interactive && checker.is_testlib())) {
    value.at("then").fail("only a testlib interactor can be followed by a checker",
                          "Add 'convention: testlib' and 'interactive: true', or remove it.");
  }
}

void KeyReader::read(const Setting& value, FileIo& names) {
  if (value.is_map()) {
    value.allow_only({"input", "output"});
    for (const Setting& entry : value.entries()) {
      (entry.key() == "input" ? names.input : names.output) = read_name(entry);
    }
    return;
  }
  const fs::path ending = fs::path(read_name(value)).extension();
  if (ending == ".in" || ending == ".out") {
    value.fail("'file_io' is the name without its ending",
               "For sum.in and sum.out, write 'file_io: sum'.");
  }
  names = files_named(value.text());
}

void KeyReader::read(const Setting& value, Provided& provided) {
  if (!value.is_map()) return read(value, provided[kAnyLanguage]);
  read<std::vector<fs::path>>(value, provided);
}

void KeyReader::read(const Setting& value, DeclaredNames& names) {
  if (!value.is_map()) {
    names[kAnyLanguage] = read_declared_names(value);
    return;
  }
  for (const Setting& entry : value.entries()) {
    faults_.attempt([&] { names[entry.key()] = read_declared_names(entry); });
  }
}

void KeyReader::read(const Setting& value, ByLanguage<BuildRule>& rules) {
  const bool is_one_rule = std::ranges::none_of(value.entries(), &Setting::is_map);
  for (const Setting& map : is_one_rule ? std::vector{value} : value.entries()) {
    BuildRule& rule = rules[is_one_rule ? kAnyLanguage : map.key()];
    read(map, rule);
    if (rule.make.starts_with('-')) map.at("make").fail("this is not a target", "Name one.");
    for (const char* key : {"flags", "link", "classpath"}) {
      if (rule.make.empty() || map.find(key) == nullptr) continue;
      map.at(key).fail(fmt::format("'{}' has no effect beside 'make'", key),
                       "Put it into the Makefile.");
    }
  }
}

void KeyReader::read(const Setting& map, Bounds& bounds) {
  for (const Setting& bound : map.entries()) {
    if (bound.key().empty() || bound.key() == "seed" || contains(bound.key(), "=")) {
      bound.fail(fmt::format("'{}' cannot name a bound", bound.key()), "Choose another name.");
    }
    bounds[bound.key()] = bound.text();
  }
}

void KeyReader::read(const Setting& value, double& amount, MayBeUnbounded /*form*/) {
  amount =
      value.text() == "unbounded" ? std::numeric_limits<double>::infinity() : read_amount(value);
}

}  // namespace gauntlet::formats
