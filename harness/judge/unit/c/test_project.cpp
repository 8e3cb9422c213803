#include "judge/unit/c/test_project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compile/assembly/drivers.hpp"
#include "compile/c_programs.hpp"
#include "compile/quirks/text_encodings.hpp"
#include "embedded/c/runner/gauntlet_report.h.hpp"
#include "embedded/c/runner/report.c.hpp"
#include "judge/unit/c/all_tokens.hpp"
#include "judge/unit/c/includes.hpp"
#include "judge/unit/c/installed.hpp"
#include "judge/unit/c/makefile_flags.hpp"
#include "judge/unit/c/plain_tests.hpp"
#include "judge/unit/c/written_tests.hpp"
#include "judge/unit/unit_tests.hpp"

namespace gauntlet::judge::c_tests {
namespace {

// Tests often rely on the headers that a framework includes when it also defines main.
constexpr const char* kHeadersWithMain =
    "algorithm cassert cctype cfloat climits cmath cstdio cstdlib cstring ctime fstream functional "
    "iomanip iostream iterator limits map memory set sstream stdexcept unistd.h vector";

template <typename Visit>
void for_each_code(const source::Sources& sources, const Visit& visit) {
  for (const auto& [name, text] : sources.files) {
    if (source::is_c_family_file(name)) visit(name, source::Code(text, source::Syntax::c));
  }
}

bool is_declared(const std::string& name, const compile::Assembly& assembly) {
  return std::ranges::any_of(assembly.options.submit,
                             [&](const auto& entry) { return has(entry.second, name); });
}

// Removes all copies of frameworks. Returns the one of this kit, if it can be used.
std::string take_framework(source::Sources& sources, const Kit& kit) {
  std::string copy;
  std::erase_if(sources.files, [&](const auto& file) {
    if (is_usable_copy(file.first, file.second, kit)) copy = file.second;
    return kit_with_file(file.first) != nullptr;
  });
  return copy;
}

// The provided files may hold the tests of other groups, and a main function for these.
void sort_provided(source::Sources& provided, source::Sources& tests, const Kit& kit) {
  std::erase_if(provided.files, [&](const auto& file) {
    const bool is_copy = std::ranges::any_of(tests.files, [&](const auto& test) {
      return fs::path(test.first).filename() == fs::path(file.first).filename() &&
             test.second == file.second;
    });
    if (!is_unit(file.first)) return is_copy && tests.files.contains(file.first);
    if (is_copy) return true;
    const Kit* const used = kit_included_by(file.second);
    if (used != &kit) return used != nullptr;
    const source::Code code(file.second, source::Syntax::c);
    if (!find_written_tests(code, kit).tests.empty()) return true;
    return find_main(code) && tests.files.insert(file).second;
  });
}

// A student's own test files earn nothing, and could clash with the teacher's.
void drop_own_tests(compile::Assembly& assembly) {
  source::Sources own = assembly.own;
  std::erase_if(own.files, [&](const auto& file) {
    const bool is_extra = assembly.options.submit.empty() ? contains(lowercase(file.first), "test")
                                                          : !is_declared(file.first, assembly);
    return is_extra && is_unit(file.first) && kit_included_by(file.second) != nullptr;
  });
  if (!own.files.empty()) assembly.own = std::move(own);
}

// A student's own CHECK must not replace the framework's in the teacher's tests.
void rename_own_macros(compile::Assembly& assembly) {
  std::set<std::string, std::less<>> clashing;
  for (const auto& [name, text] : assembly.own.files) {
    if (!source::is_c_family_file(name)) continue;
    const std::vector<source::Token> code = all_tokens(text);
    for (std::size_t i = 2; i < code.size(); ++i) {
      if (code[i - 2].text == "#" &&
          (code[i - 1].text == "define" || code[i - 1].text == "undef") &&
          is_framework_macro(code[i].text) &&
          compile::any_c_code_has(assembly.provided, {code[i].text, "("})) {
        clashing.emplace(code[i].text);
      }
    }
  }
  for (auto& [name, text] : assembly.own.files) {
    if (clashing.empty() || !source::is_c_family_file(name)) continue;
    text = with_changed_tokens(text, [&](const source::Token& token) -> std::optional<std::string> {
      if (!clashing.contains(token.text)) return std::nullopt;
      return "own_" + std::string(token.text);
    });
  }
}

// Test files that are programs of their own each have a main function. The first one serves all.
void choose_main(source::Sources& tests) {
  source::Sources others;
  for_each_code(tests, [&](const std::string& name, const source::Code& code) {
    if (!is_unit(name) || !find_main(code)) return;
    if (tests.main.empty()) {
      tests.main = name;
    } else {
      others.files[name] = tests.files.at(name);
    }
  });
  compile::set_main_aside(others);
  for (auto& [name, text] : others.files) tests.files[name] = std::move(text);
  for (const auto& [name, text] : tests.files) {
    if (tests.main.empty() && is_unit(name)) tests.main = name;
  }
}

void find_includes(compile::Assembly& assembly, const Kit& kit) {
  std::vector<std::string> all;
  for (const source::Sources* const side : {&assembly.own, &assembly.provided}) {
    for (const auto& [name, text] : side->files) all.push_back(name);
  }
  for (source::Sources* const side : {&assembly.own, &assembly.provided}) {
    for (auto& [name, text] : side->files) {
      if (source::is_c_family_file(name)) text = with_found_includes(name, text, kit, all);
    }
  }
}

// Reads the lines such as `#define CATCH_CONFIG_FAST_COMPILE`. Returns whether one of them asks for
// the framework's own code.
bool read_configuration(TestProject& project) {
  const std::string prefix = project.kit.macro_prefix + "CONFIG_";
  bool has_implementation = false;
  std::set<std::string> defines = {prefix + "NO_POSIX_SIGNALS"};
  for_each_code(project.assembly.provided, [&](const std::string& name, const source::Code& code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
      if (!code.reads(i - 2, {"#", "define"}) || !code[i].text.starts_with(prefix)) continue;
      const std::string_view setting = code[i].text.substr(prefix.size());
      if (setting != "MAIN" && setting != "RUNNER" && !setting.starts_with("IMPLEMENT")) {
        if (code[i + 1].line != code[i].line) defines.emplace(code[i].text);
        continue;
      }
      has_implementation = true;
      if (code.has({"Session"}) || code.has({"TestEventListenerBase"})) project.session_file = name;
    }
  });
  if (project.kit.framework != Framework::catch2) project.session_file.clear();
  for (const std::string& name : defines) project.defines.push_back("-D" + name + "=");
  return has_implementation;
}

bool starts_processes(const source::Sources& teachers) {
  return teachers.mentions("_DEATH") || teachers.mentions("T_EXIT") ||
         std::ranges::any_of(split_words("fork system popen"), [&](const std::string& call) {
           return compile::any_c_code_has(teachers, {call, "("});
         });
}

void add_support(TestProject& project, const std::string& copy) {
  const Kit& kit = project.kit;
  const auto add = [&](const std::string& name, std::string_view text) {
    project.support.files[fs::path(kSupportFolder) / name] = text;
  };
  std::string prelude = "#include <gauntlet_report.h>\n";
  if (kit.is_plain()) {
    // No NDEBUG, whoever defines it, may turn the tests off.
    add("assert.h", "#undef NDEBUG\n#include_next <assert.h>\n");
  } else if (kit.is_one_header()) {
    add(kFrameworkHeader, copy.empty() ? fmt::format("#include <{}>\n", kit.header) : copy);
    prelude += fmt::format("#include <{}>\n", kFrameworkHeader);
    // doctest keeps its own code outside its include guard, and Catch 3 has Approx in this place.
    prelude += kit.framework == Framework::doctest ? "#define DOCTEST_LIBRARY_IMPLEMENTATION\n"
                                                   : "namespace Catch { using Detail::Approx; }\n";
    if (read_configuration(project)) {
      for (const std::string& header : split_words(kHeadersWithMain)) {
        prelude += fmt::format("#include <{}>\n", header);
      }
    }
  } else if (uses_gmock(project.assembly.provided)) {
    prelude += "#include <gmock/gmock.h>\n";
    project.defines.emplace_back("-DGAUNTLET_GMOCK");
    project.link.insert(project.link.begin(), "-lgmock");
  } else {
    prelude += fmt::format("#include <{}>\n", kit.header);
  }
  add(kPrelude, prelude);
  add(kit.runner_file, with_found_includes("", std::string(kit.runner), kit, {}));
  add("gauntlet_report.h", embedded::c_runner_gauntlet_report_h);
  add(kReportSource, fmt::format("const char gauntlet_request_file[] = {};\n"
                                 "const char gauntlet_report_file[] = {};\n{}",
                                 c_literal(kUnitRequestFile), c_literal(kUnitReportFile),
                                 embedded::c_runner_report_c));
}

}  // namespace

source::Sources decoded(source::Sources sources, const compile::Assembly& assembly) {
  compile::Draft draft{.language = assembly.language,
                       .tolerance = {.encodings = assembly.options.encodings},
                       .sources = std::move(sources)};
  compile::convert_to_utf8(draft);
  return std::move(draft.sources);
}

TestProject make_project(compile::Resources& resources, const compile::Assembly& assembly,
                         const TestFiles& tests) {
  const Kit& kit = kit_of(tests.framework);
  compile::Assembly sides = assembly;
  source::Sources files{.files = tests.sources.files};
  sides.rule = with_makefile_flags(resources.builder, assembly, tests);
  take_framework(sides.own, kit);
  std::string copy = take_framework(sides.provided, kit);
  if (std::string beside = take_framework(files, kit); !beside.empty()) copy = std::move(beside);
  drop_own_tests(sides);
  sort_provided(sides.provided, files, kit);
  files = decoded(std::move(files), sides);
  if (kit.is_plain()) files = with_offers(std::move(files), sides.provided);
  choose_main(files);

  TestProject project{.kit = kit, .assembly = with_driver(sides, files), .link = kit.link};
  const source::Sources& provided = project.assembly.provided;
  if (copy.empty()) check_installed(resources, kit, uses_gmock(provided));
  for (const auto& [name, text] : files.files) project.test_files.push_back(name);
  rename_own_macros(project.assembly);
  find_includes(project.assembly, kit);
  add_support(project, copy);
  project.forks = starts_processes(provided);
  return project;
}

}  // namespace gauntlet::judge::c_tests
