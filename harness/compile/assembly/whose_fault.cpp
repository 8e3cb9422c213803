#include "compile/assembly/whose_fault.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/assembly/drivers.hpp"
#include "compile/assembly/pasting.hpp"
#include "compile/assembly/teacher_rule.hpp"
#include "compile/builder.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

// Whether a file of the teacher's can fail only by itself: it is C or C++ that is compiled with
// nothing of the student's, or it is Python, which is compiled one file at a time.
bool stands_alone(const std::string& name, const Assembly& assembly,
                  const std::vector<source::Language>& languages) {
  if (assembly.language->family == source::Family::python) return true;
  if (!source::is_c_or_cpp(assembly.language->family)) return false;
  const std::vector<source::FileNode> files = link_both_sides(assembly, languages);
  for (std::size_t unit = 0; unit < files.size(); ++unit) {
    const source::FileIndexes parts = with_included(files, unit);
    const bool has_it =
        std::ranges::any_of(parts, [&](std::size_t i) { return files[i].given.name == name; });
    if (!has_it) continue;
    // The student's files come first in the list.
    if (std::ranges::min(parts) < assembly.own.files.size()) return false;
    if (files[unit].is_source && has_place_for_code(files[unit].given.content.text)) return false;
  }
  return true;
}

void check_provided_files(const Messages& errors, const Assembly& assembly,
                          const std::vector<source::Language>& languages) {
  for (const Message& error : errors) {
    const std::string file = fs::path(error.place.file).lexically_normal();
    // A missing header may be one that the student has to write.
    if (error.says_any({"No such file", "file not found"})) return;
    if (!is_in_teachers_file(error, assembly) || !stands_alone(file, assembly, languages)) continue;
    throw LastingMachineError(fmt::format("the provided file {} does not compile, at line {}: {}",
                                          file, error.place.line, excerpt(error.text, 300)));
  }
}

// What make wanted in vain, or nothing.
std::string lacking_for_make(const Messages& messages) {
  for (const Message& message : messages) {
    const std::vector<std::string> quoted = message.quoted();
    if (message.says_any({"No rule to make target"}) && !quoted.empty()) return quoted.front();
  }
  return "";
}

// Throws if the flags or the Makefile fail for every program.
void check_rule(const Assembly& assembly, const Build& build) {
  const bool is_teachers_make = wants_make(assembly) && holds_makefile(assembly.provided);
  if (wants_make(assembly) && !is_teachers_make) return;
  if (build.message.starts_with(kNoSingleExecutable)) {
    throw LastingMachineError(
        fmt::format("{}. Name the one that runs, as in 'build: {{make: TARGET, main: EXECUTABLE}}'",
                    kNoSingleExecutable));
  }
  const std::string& target = assembly.rule.make;
  if (!target.empty() && lacking_for_make(build.messages) == target) {
    throw LastingMachineError(fmt::format("the provided Makefile has no target '{}'", target));
  }
  for (const Message& message : build.messages) {
    const bool is_in_makefile = is_teachers_make && is_in_teachers_file(message, assembly) &&
                                message.text.starts_with("***");
    const bool lacks_tool = is_teachers_make && contains(build.compiler_output, "] Error 127") &&
                            message.says_any({"No such file or directory", "not found"});
    const bool is_in_options =
        message.place.line == 0 && message.severity != Severity::note &&
        message.severity != Severity::warning &&
        message.says_any({"cannot find -l", "command-line option", "unknown argument",
                          "invalid flag:", "error: invalid value", "error: release version"});
    if (is_in_makefile || lacks_tool || is_in_options) {
      throw LastingMachineError("the problem's build rule does not work here: " +
                                excerpt(message.text, 300));
    }
  }
}

// Whether the program at `path` is in this language, and compiles with the teacher's files. It is a
// MachineError if the reference does not compile.
bool compiles_too(Builder& builder, const Assembly& assembly, const fs::path& path) {
  if (path.empty()) return false;
  BuildOptions options = assembly.options;
  options.trusted = path == options.reference;
  options.reference = options.starter = "";
  options.withheld_fixes.clear();
  TeacherFiles& files = builder.teacher_files();
  try {
    const Build build =
        builder.build(options.trusted ? files.program(path) : files.solution(path), options);
    if (build.language != assembly.language->name) return false;
    if (build.program || !options.trusted) return build.program.has_value();
    throw LastingMachineError("the reference does not compile with the problem's files either:\n" +
                              excerpt(trim(build.compiler_output), 1000));
  } catch (const MissingToolchain&) {
    return false;
  }
}

// Whether the teacher's side is known to compile with a fitting program.
bool is_known_to_work(Builder& builder, const Assembly& assembly) {
  const BuildOptions& options = assembly.options;
  if (options.trusted || !options.extra_flags.empty()) return true;
  if (assembly.is_for_tests) return !options.reference.empty();
  return compiles_too(builder, assembly, options.reference) ||
         compiles_too(builder, assembly, options.starter);
}

Doubt doubt_about_teachers_files() {
  return {.flag = {.text = "The build fails only in provided files, and nothing shows that those "
                           "files work with a right program.",
                   .remedy = "Name a right program under 'reference' in the problem.",
                   .unsettles = true,
                   .for_class = true},
          .note = "the errors are in the teacher's files, so the teacher will check this result"};
}

}  // namespace

void explain_joint_failure(Builder& builder, const Assembly& assembly, Build& build) {
  check_rule(assembly, build);
  Messages errors = build.messages;
  std::erase_if(errors, [](const Message& one) {
    return one.severity != Severity::error || one.place.line == 0;
  });
  const auto is_teachers = [&](const Message& one) { return is_in_teachers_file(one, assembly); };
  const bool is_all_teachers = std::ranges::all_of(errors, is_teachers);
  // After a mistake in the student's own file, names seem to be missing that are there.
  const bool shows_missing = errors.empty() || is_teachers(errors.front()) ||
                             !source::is_c_or_cpp(assembly.language->family);
  const std::string missing =
      shows_missing ? explain_missing_names(build.compiler_output, assembly) : "";
  // A framework may compile the student's code into a test file that does not include it.
  if (missing.empty() || !assembly.is_for_tests) {
    check_provided_files(errors, assembly, builder.toolchains().languages());
  }
  const bool works = is_known_to_work(builder, assembly);
  if (!missing.empty()) {
    build.message = build.message.substr(0, build.message.find(". ")) + ". " + missing;
    return;
  }
  if (!is_all_teachers) return;
  if (!errors.empty() && errors.back().says_any({"at end of input"})) {
    build.message += ". A brace or a bracket in your code is not closed.";
    return;
  }
  if (!errors.empty()) {
    build.message +=
        ". Your code does not fit the code that calls it. Check the names, parameters and types "
        "that the assignment asks for.";
  } else if (!wants_make(assembly) || !holds_makefile(assembly.provided) ||
             says_any(build.messages, {"undefined reference", "multiple definition"})) {
    return;
  } else if (const std::string file = lacking_for_make(build.messages); !file.empty()) {
    build.message += fmt::format(". The Makefile needs {}, which is missing.", excerpt(file, 100));
  }
  if (!works) build.doubts.push_back(doubt_about_teachers_files());
}

}  // namespace gauntlet::compile
