#include "compile/quirks/own_functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "compile/c_programs.hpp"
#include "compile/quirks/c_repairs.hpp"

namespace gauntlet::compile {
namespace {

using ClassNames = std::set<std::string, std::less<>>;

// Reads the heading of the function whose name is at `name`.
OwnFunction read_heading(const source::Code& code, std::size_t name, const ClassNames& classes) {
  OwnFunction function{.name = std::string(code[name].text)};
  const std::size_t end = code.closing(name + 1);
  if (end == name + 2 || code.reads(name + 2, {"void", ")"})) return function;
  std::size_t defaults = 0;
  int angles = 0;
  function.most_arguments = 1;
  for (std::size_t i = name + 2; i < end; ++i) {
    if (code.is_any(i, {"(", "[", "{"})) i = code.closing(i);
    if (code[i].text == "<") ++angles;
    if (code.is_any(i, {">", ">>"})) angles -= static_cast<int>(code[i].text.size());
    if (code[i].text == "," && angles <= 0) ++function.most_arguments;
    if (code[i].text == "=") ++defaults;
    function.takes_own_class |= classes.contains(code[i].text);
  }
  function.least_arguments = function.most_arguments - std::min(defaults, function.most_arguments);
  return function;
}

void read_functions(const source::Code& code, const ClassNames& classes,
                    std::vector<OwnFunction>& functions) {
  std::size_t block_end = 0;  // of the class or other block at the top level that was opened last
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].in_directive) continue;
    const bool opens_scope =
        code.is_any(i - 1, {"namespace", "\"C\""}) || code.reads(i - 2, {"namespace"});
    if (code[i].text == "{" && !opens_scope && i >= block_end) block_end = code.closing(i);
    if (code[i].kind != source::Token::Kind::word || code[i + 1].text != "(") continue;
    std::size_t body = code.closing(i + 1) + 1;
    while (code.is_any(body, {"const", "noexcept", "override"})) ++body;
    if (!code.is_any(body, {"{", "->"})) continue;
    OwnFunction& function = functions.emplace_back(read_heading(code, i, classes));
    function.is_member =
        i < block_end || (code[i - 1].text == "::" && classes.contains(code[i - 2].text));
    if (code[body].text == "{") i = code.closing(body);
  }
}

// Whether one of the functions takes as many arguments as the call whose name is at `name` gives.
bool fits_call(const std::vector<OwnFunction>& functions, const source::Code& code,
               std::size_t name) {
  const std::size_t end = code.closing(name + 1);
  std::size_t given = end == name + 2 ? 0 : 1;
  for (std::size_t i = name + 2; i < end; ++i) {
    if (code.is_any(i, {"(", "[", "{"})) i = code.closing(i);
    if (code[i].text == ",") ++given;
  }
  // A declaration may have commas within its types: pair<int, int>.
  const std::size_t declared = read_heading(code, name, {}).most_arguments;
  return std::ranges::any_of(functions, [&](const OwnFunction& one) {
    const auto fits = [&](std::size_t count) {
      return one.least_arguments <= count && count <= one.most_arguments;
    };
    const bool is_typed = code[name - 1].kind == source::Token::Kind::word &&
                          !code.is_any(name - 1, {"return", "else"});
    return one.name == code[name].text &&
           (fits(given) || ((is_typed || code[end + 1].text == "{") && fits(declared)));
  });
}

bool is_of_library(const source::Code& code, std::size_t name) {
  return code.is_any(name - 2, {"std", "ranges"}) && code[name - 1].text == "::";
}

// Containers have members of some of these names, such as `size`, and those must keep them.
void rename_own_function(Draft& draft, const std::vector<OwnFunction>& functions,
                         const std::string& name) {
  // The teacher's code calls it by this name, and is never changed.
  if (draft.tolerance.teachers_words.contains(name + "(")) return;
  const bool containers_have_it =
      has(split_words(repair_table().at("container_members").text()), name);
  const auto is_member = [&](const OwnFunction& one) { return one.name == name && one.is_member; };
  if (containers_have_it && std::ranges::any_of(functions, is_member)) return;
  draft.edit_code([&](source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code[i].text != name || is_of_library(code, i)) continue;
      const bool is_call = code[i + 1].text == "(";
      if (is_call && !fits_call(functions, code, i)) continue;
      if (containers_have_it && (!is_call || code.is_any(i - 1, {".", "->"}))) continue;
      code.replace(i, kOwnPrefix + name);
    }
  });
  draft.note(fmt::format("the program's own {0} was used, not std::{0}", name));
}

// No template of the library takes the calls of a function for the program's own class, and such a
// function may itself call the library's.
bool competes_with_library(const std::vector<OwnFunction>& functions, const std::string& name) {
  return std::ranges::any_of(functions, [&](const OwnFunction& one) {
    return one.name == name && !one.is_member && !one.takes_own_class;
  });
}

// Whether the program's own #include lines declare this name in std.
bool includes_library_name(Draft probe, const std::string& name) {
  probe.prelude.clear();
  for (const std::string& unit : probe.units) {
    probe.sources.files[unit] += fmt::format("\n\nnamespace gauntlet {{ using std::{}; }}\n", name);
  }
  probe.compile();
  const auto missing =
      names_quoted(probe.build.messages, {"has not been declared", "no member named"});
  return !missing.contains(name) && !missing.contains("std");
}

std::string bytes_of_program(const Draft& draft) {
  std::string bytes;
  if (!draft.build.program) return bytes;
  const fs::path& folder = draft.build.program->folder;
  for (const fs::path& name : files_below(folder)) bytes += read_file(folder / name);
  return bytes;
}

// The student's compiler had the added header too, but it may or may not have had this name in it.
void take_back_calls(Draft& draft, const std::vector<OwnFunction>& functions,
                     const std::string& name) {
  Draft renamed = draft;
  rename_own_function(renamed, functions, name);
  if (!renamed.compile() || bytes_of_program(renamed) == bytes_of_program(draft) ||
      includes_library_name(draft, name)) {
    return;
  }
  draft = std::move(renamed);
  draft.doubts.push_back(
      {.flag = {.text = fmt::format("The program lacks a header and has its own {0}, which was "
                                    "used. The student's compiler may have called std::{0}.",
                                    name),
                .remedy = "Read the program, and set its score under 'overrides' if it is right.",
                .unsettles = true},
       .note =
           fmt::format("to call the library's {0}, include its header and write std::{0}", name)});
}

}  // namespace

std::vector<OwnFunction> own_functions(Draft& draft) {
  ClassNames classes;
  draft.edit_code([&](const source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (code.is_any(i, {"struct", "class"}) && code.is_any(i + 2, {"{", ":"})) {
        classes.emplace(code[i + 1].text);
      }
    }
  });
  std::vector<OwnFunction> functions;
  draft.edit_code([&](const source::Code& code) { read_functions(code, classes, functions); });
  return functions;
}

bool means_own_function(Draft& draft, const std::string& name) {
  std::vector<OwnFunction> functions = own_functions(draft);
  std::erase_if(functions,
                [&](const OwnFunction& one) { return one.name != name || one.is_member; });
  if (functions.empty()) return false;
  // C has one function of each name.
  if (draft.language->family == source::Family::c) return true;
  bool all_fit = true;
  draft.edit_code([&](const source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (!code.reads(i, {name, "("}) || code.is_any(i - 1, {".", "->"})) continue;
      all_fit &= !is_of_library(code, i) && fits_call(functions, code, i);
    }
  });
  return all_fit;
}

// Renames the student's own lcm and the like. With arguments of another type, a call would go to
// the template that a newer standard added.
void prefer_own_functions(Draft& draft) {
  if (draft.tolerance.keeps_code || !any_c_code_has(draft.sources, {"namespace", "std"})) return;
  if (draft.tolerance.withheld_fixes.contains(kOwnFunctionsFix)) return;
  const std::vector<OwnFunction> functions = own_functions(draft);
  // Locks hold the answers of teachers' programs, so for those this list can never grow.
  const std::string for_teachers = draft.sources.files.size() == 1 ? "lcm midpoint clamp lerp" : "";
  for (const std::string& name : split_words(
           draft.tolerance.trusted ? for_teachers : repair_table().at("newer_functions").text())) {
    if (competes_with_library(functions, name) &&
        !any_c_code_has(draft.sources, {"using", "std", "::", name})) {
      rename_own_function(draft, functions, name);
    }
  }
}

// A header that was added for `sort` also has a `max`, which must not replace the student's.
void prefer_own_to_added_functions(Draft& draft) {
  if (draft.tolerance.trusted || !draft.build.program || !contains(draft.prelude, "#include")) {
    return;
  }
  const std::vector<OwnFunction> functions = own_functions(draft);
  for (const Setting& entry : repair_table().at("headers").items()) {
    for (const std::string& name : split_words(entry.at("names").text())) {
      if (competes_with_library(functions, name)) take_back_calls(draft, functions, name);
    }
  }
}

// The compiler knows what abs, strlen and the like should give, and would not call the student's.
void call_own_c_functions(Draft& draft) {
  const Tolerance& tolerance = draft.tolerance;
  if (draft.by_make || (tolerance.trusted && tolerance.teachers_words.empty())) return;
  const std::vector<OwnFunction> functions = own_functions(draft);
  for (const Setting& entry : repair_table().at("headers").items()) {
    if (entry.find("c") == nullptr) continue;
    const std::vector<std::string> names = split_words(entry.at("names").text());
    for (const OwnFunction& function : functions) {
      if (function.is_member || !has(names, function.name)) continue;
      if (tolerance.keeps_code && !tolerance.teachers_words.contains(function.name)) continue;
      draft.flags.push_back("-fno-builtin-" + function.name);
    }
  }
}

}  // namespace gauntlet::compile
