// Compiles the two sides of an assembly into one program.
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>

#include "compile/assembly/assembly.hpp"
#include "compile/assembly/drivers.hpp"
#include "compile/assembly/teacher_rule.hpp"
#include "compile/assembly/whose_fault.hpp"
#include "compile/builder.hpp"
#include "compile/c_programs.hpp"
#include "compile/java_classes.hpp"
#include "compile/plain_build.hpp"
#include "compile/quirks/own_functions.hpp"
#include "compile/quirks/text_encodings.hpp"
#include "source/file_kinds.hpp"
#include "source/kit.hpp"

namespace gauntlet::compile {
namespace {

class JointBuild {
 public:
  JointBuild(Builder& builder, const Assembly& assembly, CompileStep step)
      : builder_(builder), assembly_(assembly), step_(std::move(step)) {
    if (!step_) step_ = [&builder](const Compilation& job) { return builder.compile_once(job); };
    tolerance_.has_teacher_code = std::ranges::any_of(
        assembly.provided.files,
        [&](const auto& file) { return source::is_code_of(language_, file.first); });
    // No fix may get a program past the teacher's flags or Makefile.
    tolerance_.strict |= is_c_ && (by_make_ || !assembly.rule.flags.empty());
    read_teachers_files();
    find_units();
  }

  Build run() {
    const Compilation job = students_job();
    const CompileStep step = [this](const Compilation& one) { return compile_both(one); };
    Build build = compile_tolerantly(step, job, tolerance_);
    build.language = language_.name;
    build.notes.insert(build.notes.begin(), assembly_.notes.begin(), assembly_.notes.end());
    if (has_unused_main_)
      build.notes.emplace_back("your main function was not used, since the problem has its own");
    if (build.program) {
      add_data_files(assembly_, *build.program);
      if (tolerance_.has_teacher_code)
        build.program->joint = std::make_shared<const Assembly>(assembly_);
    } else {
      builder_.greet(language_, job.toolchain);
      build.messages = parse_messages(build.compiler_output);
      explain_joint_failure(assembly_, builder_.toolchains().languages(), build);
    }
    build.compiler_output = without_teachers_lines(build.compiler_output, assembly_);
    return build;
  }

 private:
  // Their text is decoded as a student's would be, and is not changed in any other way.
  void read_teachers_files() {
    Draft draft{.language = &language_, .tolerance = tolerance_, .sources = assembly_.provided};
    draft.tolerance.strict = false;
    convert_to_utf8(draft);
    provided_ = std::move(draft.sources);
  }

  void find_units() {
    const std::vector<source::FileNode> files =
        link_both_sides(assembly_, builder_.toolchains().languages());
    for (const source::FileNode& file : files) {
      for (const std::size_t part : file.includes) included_.insert(files[part].given.name);
    }
    for (const source::FileNode& file : files) {
      const std::string& name = file.given.name;
      const bool fits = file.is_source && (is_c_ ? source::is_c_or_cpp(file.language->family)
                                                 : file.language->family == language_.family);
      if (!fits || !provided_.files.contains(name)) continue;
      const bool is_rival = is_c_ && file.outline.start == source::Start::certain;
      if (name == provided_.main || (!is_rival && !file.links_by(source::Linking::imports))) {
        teachers_units_.push_back(name);
        has_cpp_ |= file.language->family == source::Family::cpp;
      }
    }
  }

  Compilation students_job() const {
    const source::Sources& own = assembly_.own;
    const BuildOptions& options = assembly_.options;
    Compilation job{.language = language_,
                    .toolchain = builder_.working_toolchain(language_),
                    .sources = own,
                    .flags = extra_flags_of(options, language_),
                    .limits = options.limits,
                    .with_kit = options.trusted && source::uses_kit(own),
                    .by_make = by_make_,
                    .links_dynamically = options.for_memcheck};
    job.units = own.compiled_with;
    if (!own.main.empty()) job.units.insert(job.units.begin(), own.main);
    if (job.units.empty()) {
      for (const auto& [name, bytes] : own.files) job.units.push_back(name);
    }
    std::erase_if(job.units, [&](const fs::path& name) {
      return is_c_ ? !source::is_c_family_file(name) || source::is_c_header(name)
                   : !source::is_code_of(language_, name);
    });
    const std::string& main = assembly_.rule.main;
    if (own.files.contains(main)) job.sources.main = main;
    if (job.sources.main.empty() && !job.units.empty()) job.sources.main = job.units.front();
    if (language_.family == source::Family::java) job.main_class = java_class();
    return job;
  }

  // Empty if the student's files have to show it.
  std::string java_class() const {
    const std::string& main = assembly_.rule.main;
    if (!main.empty() && !main.ends_with(".java")) return main;
    if (provided_.main.empty()) return "";
    const std::vector<std::string> classes = main_classes_of(provided_.files.at(provided_.main));
    return classes.empty() ? "" : classes.front();
  }

  // Where tolerance has renamed the student's gcd, the teacher's calls must still reach it.
  std::string with_renamed_calls(const std::string& text, const source::Sources& students) const {
    if (!is_c_ || !students.mentions(kOwnPrefix)) return text;
    source::Code code(text, source::Syntax::c);
    for (std::size_t i = 0; i < code.size(); ++i) {
      const std::string renamed = kOwnPrefix + std::string(code[i].text);
      if (code[i + 1].text == "(" && code[i].kind == source::Token::Kind::word &&
          !code.reads(i - 2, {"std", "::"}) && any_c_code_has(students, {renamed, "("})) {
        code.replace(i, renamed);
      }
    }
    return code.edited();
  }

  Build compile_both(Compilation job) {
    const source::Sources students = job.sources;
    if (is_c_ && !provided_.main.empty()) has_unused_main_ = set_main_aside(job.sources);
    for (const auto& [name, bytes] : provided_.files) {
      job.sources.files[name] =
          source::is_c_family_file(name) ? with_renamed_calls(bytes, students) : bytes;
    }
    if (!provided_.main.empty()) job.sources.main = provided_.main;
    job.units.insert(job.units.end(), teachers_units_.begin(), teachers_units_.end());
    std::erase_if(job.units, [&](const auto& name) {
      return included_.contains(name) && name != job.sources.main;
    });
    std::ranges::stable_partition(job.units,
                                  [&](const auto& name) { return name == job.sources.main; });
    job.sources.compiled_with.clear();

    // A driver in C++ may test a student's C.
    const bool turns_cpp = has_cpp_ && language_.family == source::Family::c;
    const source::Language& base =
        turns_cpp ? *source::language_named(builder_.toolchains().languages(), "cpp") : language_;
    Compilation whole = job.in(base, builder_.working_toolchain(base));
    const source::Language ruled =
        by_make_ ? under_makefile(assembly_.rule, whole)
                 : under_rule(assembly_.rule, builder_.teacher_files(), whole);
    Build build = step_(whole.in(ruled, whole.toolchain));
    // A message about the teacher's file must not lead to a fix, or to a note for the student.
    std::erase_if(build.messages,
                  [&](const Message& one) { return is_in_teachers_file(one, assembly_); });
    return build;
  }

  Builder& builder_;
  const Assembly& assembly_;
  CompileStep step_;
  const source::Language& language_ = *assembly_.language;
  const bool is_c_ = source::is_c_or_cpp(language_.family);
  const bool by_make_ = is_c_ && assembly_.options.extra_flags.empty() && wants_make(assembly_);
  Tolerance tolerance_ = tolerance_of(assembly_.options);
  source::Sources provided_;
  std::vector<std::string> teachers_units_;
  std::set<std::string> included_;  // as text, so they are not compiled by themselves
  bool has_cpp_ = false;            // among the teacher's units
  bool has_unused_main_ = false;
};

}  // namespace

Build build_assembly(Builder& builder, const Assembly& assembly, const CompileStep& step) {
  return JointBuild(builder, assembly, step).run();
}

}  // namespace gauntlet::compile
