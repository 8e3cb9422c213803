// Judges `forbid` and `require`. source/rules/ does the reading.
#include <fmt/core.h>

#include <algorithm>

#include "compile/c_programs.hpp"
#include "judge/evidence/evidence.hpp"
#include "judge/evidence/written_code.hpp"
#include "source/code.hpp"
#include "source/rules/rule.hpp"
#include "support/hash.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kLargestTeachersFile = 200 << 10;

// In Java and Python, the teacher's code can start the student's main function.
bool starts_students_main(const std::string& text, source::Family family) {
  const source::Code code(text, source::syntax_of(family));
  const bool has_own = code.has({"def", "main"}) || code.has({"void", "main"});
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code.is_any(i, {"runpy", "subprocess"})) return true;
    if (!code.reads(i, {"main", "("})) continue;
    if (code[i - 1].text == "." ? !code.is_any(i - 2, {"unittest", "pytest"}) : !has_own) {
      return true;
    }
  }
  return false;
}

bool sets_main_aside(const compile::Assembly& assembly) {
  if (assembly.provided.main.empty() && assembly.options.needs_program) return false;
  const source::Family family = assembly.language->family;
  return source::is_c_or_cpp(family) ||
         std::ranges::none_of(assembly.provided.files, [&](const auto& file) {
           return starts_students_main(file.second, family);
         });
}

// The provided files and the tests. A large file is a copy of a library, such as a test framework,
// whose names are not the teacher's own.
source::Sources teachers_code(compile::Resources& resources, const compile::Assembly& assembly) {
  source::Sources code = assembly.provided;
  const source::Sources& tests = resources.builder.teacher_files().provided(assembly.options.tests);
  code.files.insert(tests.files.begin(), tests.files.end());
  std::erase_if(code.files,
                [](const auto& file) { return file.second.size() > kLargestTeachersFile; });
  return as_clean_code(std::move(code), assembly);
}

std::vector<std::string> macros_of_flags(const compile::Assembly& assembly) {
  std::vector<std::string> names;
  for (const std::string& flag : assembly.rule.flags) {
    if (flag.starts_with("-D")) names.push_back(flag.substr(2, flag.find('=') - 2));
  }
  return names;
}

// A .c file that needs C++ is compiled as C++.
source::Family family_to_read(const compile::Assembly& assembly) {
  const source::Family family = assembly.language->family;
  return family == source::Family::c && compile::looks_like_cpp(assembly.own) ? source::Family::cpp
                                                                              : family;
}

}  // namespace

compile::Build build_for_rules(compile::Resources& resources, const Problem& problem,
                               const compile::Assembly& assembly) {
  if (assembly.language == nullptr || source::is_little_known(assembly.language->family)) {
    throw LastingMachineError(fmt::format(
        "'forbid' and 'require' can read C, C++, Java and Python, but not {}. Grade this "
        "submission yourself, or refuse it with the problem's 'languages'.",
        assembly.language != nullptr ? assembly.language->title : "an executable or a script"));
  }
  compile::Assembly read = assembly;
  read.own = written_code(resources, assembly);
  read.provided = teachers_code(resources, assembly);
  source::Sources starter;
  if (!problem.starter.empty()) {
    starter =
        as_clean_code(resources.builder.teacher_files().provided({problem.starter}), assembly);
  }

  compile::Program program;
  Key key;
  key.add("rules").add(assembly.language->name).add_all(assembly.rule.flags);
  key.add(read.own.hash()).add(read.provided.hash()).add(starter.hash());
  for (const auto& [name, text] : read.own.files) key.add(name);
  program.key = key.add_number(sets_main_aside(read) ? 1 : 0).hex();
  for (const auto& [name, text] : starter.files) program.files[name] = Content::of_text(text);
  program.joint = std::make_shared<const compile::Assembly>(std::move(read));
  return {.program = std::move(program)};
}

Attempt attempt_rule(const CaseJob& job) {
  const compile::Assembly& assembly = *job.program.joint;
  source::WrittenCode code{.family = family_to_read(assembly),
                           .own = assembly.own.files,
                           .teachers = assembly.provided.files,
                           .macros = macros_of_flags(assembly),
                           .main_is_set_aside = sets_main_aside(assembly)};
  for (const auto& [name, content] : job.program.files) code.starter[name] = content.text;

  const source::Usage usage = source::usage_of(code);
  const source::Rule rule = source::parse_rule(job.test.probe.subject).value();
  std::string fault = job.test.probe.kind == Probe::Kind::forbid
                          ? source::check_forbidden(rule, usage)
                          : source::check_required(rule, usage);
  if (fault.empty()) return {};
  return {.assessment = {Verdict::WA, 0, std::move(fault)}};
}

}  // namespace gauntlet::judge
