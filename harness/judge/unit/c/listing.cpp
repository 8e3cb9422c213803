#include "judge/unit/c/listing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/trusted_run.hpp"
#include "judge/unit/c/includes.hpp"
#include "judge/unit/c/makefile_flags.hpp"
#include "judge/unit/c/plain_tests.hpp"
#include "judge/unit/c/test_build.hpp"
#include "judge/unit/c/written_tests.hpp"
#include "judge/unit/unit_tests.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge::c_tests {
namespace {

// Makes tests of the lines "FILE\tNAME". runner/report.c describes the ids.
std::vector<ListedTest> tests_in_lines(std::string_view lines, const source::Sources& teachers) {
  std::vector<ListedTest> tests;
  std::map<std::string, int> seen;
  for (const std::string& line : split_lines(lines)) {
    const std::size_t tab = line.find('\t');
    // The reference may have tests of its own.
    const bool is_teachers = std::ranges::any_of(teachers.files, [&](const auto& file) {
      return fs::path(file.first).filename() == line.substr(0, tab);
    });
    if (is_teachers) {
      tests.push_back({fmt::format("{}\t{}", seen[line]++, line), line.substr(tab + 1)});
    }
  }
  return tests;
}

// There is no list if the program does not end well, and `trouble` then says why.
std::optional<std::string> ask_for_list(compile::Resources& resources, const Files& given,
                                        const compile::Program& program, std::string& trouble) {
  exec::Command command = compile::trusted_command(program);
  for (const auto& [name, content] : given) command.files[name] = content;
  command.files[kUnitRequestFile] = Content::of_text("list\n");
  std::optional<std::string> lines;
  compile::with_retries([&] {
    const auto run = resources.sandbox.start(command);
    const exec::RunFacts facts = run->finish();
    compile::check_machine(facts);
    if (facts.exited_with(0)) {
      lines = run->read_file(kUnitReportFile, 16 * kMebibyte).value_or("");
      return;
    }
    compile::check_inherited_limits(facts, command.limits);
    trouble = exec::describe_ending(facts, command.limits) + "\n" + facts.error_output;
  });
  return lines;
}

std::string written_list(const TestProject& project) {
  std::string lines;
  for (const auto& [file, text] : project.assembly.provided.files) {
    if (!source::is_c_family_file(file)) continue;
    const WrittenTests found =
        find_written_tests(source::Code(text, source::Syntax::c), project.kit);
    const int line = first_unclear_line(text, project.kit);
    if (found.tests.empty() && line == 0) continue;
    if (line != 0 || !is_unit(file)) {
      throw InputError(Diagnostic{
          .file = file,
          .line = line,
          .cause =
              "only a built program can list these tests, and they need a solution to be built",
          .remedy = "Name a right program under 'reference' in the problem."});
    }
    for (const WrittenTest& test : found.tests) {
      if (test.name.empty()) continue;
      lines += fmt::format("{}\t{}\n", fs::path(file).filename().string(), test.name);
    }
  }
  return lines;
}

// The teacher's side, with a source that defines nothing in place of a submission.
compile::Assembly without_solution(compile::Builder& builder, const Problem& problem,
                                   const TestFiles& tests) {
  const auto is_set_for = [&](const char* language) {
    return problem.submit.contains(language) || problem.provide.contains(language) ||
           problem.build.contains(language);
  };
  const bool are_tests_c = std::ranges::none_of(tests.sources.files, [](const auto& file) {
    return is_unit(file.first) && !file.first.ends_with(".c");
  });
  bool is_c = is_set_for("c") != is_set_for("cpp") ? is_set_for("c") : are_tests_c;
  const std::vector<std::string>* const declared = for_language(problem.submit, is_c ? "c" : "cpp");
  const std::vector<std::string> names =
      declared != nullptr ? *declared : std::vector<std::string>();
  for (const std::string& name : names) {
    if (is_unit(name)) is_c = name.ends_with(".c");
  }
  const std::string language = is_c ? "c" : "cpp";

  compile::Assembly assembly{
      .options = compile::reference_options(problem),
      .language = source::language_named(builder.toolchains().languages(), language)};
  if (const auto* const rule = for_language(problem.build, language)) assembly.rule = *rule;
  if (const auto* const paths = for_language(problem.provide, language)) {
    assembly.provided.files = builder.teacher_files().provided(*paths).files;
  }
  for (const std::string& name : names) assembly.provided.files.erase(name);
  assembly.own.main = "no_solution." + language;
  assembly.own.files[assembly.own.main] = "typedef int no_solution;\n";
  return assembly;
}

std::vector<ListedTest> list_by_reference(compile::Resources& resources, const TestFiles& tests,
                                          const compile::Assembly& sides) {
  const TestProject project = make_project(resources, sides, tests);
  const compile::Build build = build_test_program(resources.builder, project, Missing::loses_build);
  std::string trouble = build.message + "\n" + build.compiler_output;
  if (build.program) {
    if (const auto lines = ask_for_list(resources, tests.given, *build.program, trouble)) {
      return tests_in_lines(*lines, project.assembly.provided);
    }
    trouble = "the program " + trouble;
  }
  throw InputError(tests.place, "with the reference, " + excerpt(trim(trouble), 4000),
                   "Fix the tests or the reference, and list all that they need under 'provide'.");
}

// A header that lies beside the tests, and that students are not asked for, was forgotten.
void check_missing_headers(const compile::Build& build, const Problem& problem,
                           const TestFiles& tests) {
  for (const compile::Message& message : build.messages) {
    if (problem.submit.empty() || !message.says_any({"No such file"})) continue;
    const fs::path header = message.text.substr(0, message.text.find(": "));
    const bool is_declared = std::ranges::any_of(problem.submit, [&](const auto& entry) {
      return std::ranges::any_of(
          entry.second, [&](const fs::path& name) { return name.filename() == header.filename(); });
    });
    if (is_declared || !fs::exists(tests.place.parent_path() / header)) continue;
    throw InputError(
        Diagnostic{.file = message.place.file,
                   .line = static_cast<int>(message.place.line),
                   .cause = fmt::format("it includes {}, which is not provided", header.string()),
                   .remedy = "Add that file to 'provide', or to 'submit' if students write it."});
  }
}

std::vector<ListedTest> list_without_reference(compile::Resources& resources,
                                               const Problem& problem, const TestFiles& tests) {
  compile::Assembly sides = without_solution(resources.builder, problem, tests);
  // make needs the names of the student's files.
  compile::Assembly named = sides;
  for (const auto& [language, names] : problem.submit) {
    for (const std::string& name : names) named.own.files[name];
  }
  sides.rule = with_makefile_flags(resources.builder, named, tests);
  const TestProject project = make_project(resources, sides, tests);
  const source::Sources& teachers = project.assembly.provided;
  const compile::Build build = build_test_program(resources.builder, project, Missing::loses_tests);
  check_missing_headers(build, problem, tests);
  if (contains(build.compiler_output, "multiple definition")) {
    throw InputError(tests.place, excerpt(trim(build.compiler_output), 2000),
                     "Put files that define the same name into different groups.");
  }
  if (project.kit.is_plain()) {
    return tests_in_lines(offered_tests(decoded(tests.sources, sides)), teachers);
  }
  std::string trouble;
  const auto lines =
      build.program ? ask_for_list(resources, tests.given, *build.program, trouble) : std::nullopt;
  return tests_in_lines(lines ? *lines : written_list(project), teachers);
}

// A message about a test file names it as the teacher knows it.
[[noreturn]] void throw_with_paths(const InputError& error, const std::vector<fs::path>& paths) {
  std::vector<Diagnostic> faults = error.diagnostics();
  for (Diagnostic& fault : faults) {
    for (const fs::path& path : paths) {
      if (path.filename() == fault.file) fault.file = path;
      if (fs::is_directory(path) && fs::exists(path / fault.file)) fault.file = path / fault.file;
    }
  }
  throw InputError(std::move(faults));
}

}  // namespace

std::vector<ListedTest> list_tests(compile::Resources& resources, const Problem& problem,
                                   const TestFiles& tests) try {
  if (std::ranges::none_of(tests.sources.files,
                           [](const auto& file) { return is_unit(file.first); })) {
    throw InputError(tests.place, "these tests have no source file of C or C++",
                     "Add the file that includes them to 'tests'.");
  }
  if (!problem.reference.empty()) {
    const auto sides = resources.builder.trusted_build(problem.reference, &problem).assembly;
    if (sides && sides->language != nullptr && source::is_c_or_cpp(sides->language->family)) {
      return list_by_reference(resources, tests, *sides);
    }
  }
  return list_without_reference(resources, problem, tests);
} catch (const InputError& error) {
  throw_with_paths(error, tests.paths);
}

}  // namespace gauntlet::judge::c_tests
