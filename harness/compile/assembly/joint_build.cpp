// Compiles the two sides of an assembly into one program.
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>

#include "compile/assembly/assembly.hpp"
#include "compile/assembly/drivers.hpp"
#include "compile/assembly/java_packages.hpp"
#include "compile/assembly/pasting.hpp"
#include "compile/assembly/teacher_objects.hpp"
#include "compile/assembly/teacher_rule.hpp"
#include "compile/assembly/whose_fault.hpp"
#include "compile/builder.hpp"
#include "compile/c_programs.hpp"
#include "compile/java_classes.hpp"
#include "compile/plain_build.hpp"
#include "compile/quirks/text_encodings.hpp"
#include "source/file_kinds.hpp"
#include "source/kit.hpp"
#include "support/hash.hpp"

namespace gauntlet::compile {
namespace {

// `void main` leaves any exit code behind, so a source that includes the driver calls it.
void start_void_main_from_outside(source::Sources& provided) {
  const source::Code code(provided.files.at(provided.main), source::Syntax::c);
  if (!code.has({"void", "main", "("})) return;
  const bool is_bare = code.has({"main", "(", ")"}) || code.has({"main", "(", "void"});
  const std::string name = ".start" + fs::path(provided.main).extension().native();
  provided.files[name] = fmt::format(
      "#define main provided_main\n#include \"{}\"\n#undef main\n"
      "signed main(signed count, char** words) {{ (void)count; (void)words; provided_main({}); "
      "return 0; }}\n",
      provided.main, is_bare ? "" : "count, words");
  provided.main = name;
}

// The teacher's text is decoded as a student's would be, and is not changed in any other way.
Assembly ready_to_compile(Assembly assembly) {
  const source::Family family = assembly.language->family;
  Draft draft{.language = assembly.language,
              .tolerance = {.encodings = assembly.options.encodings},
              .sources = std::move(assembly.provided)};
  convert_to_utf8(draft);
  assembly.provided = std::move(draft.sources);
  if (source::is_c_or_cpp(family) && !assembly.provided.main.empty() && !wants_make(assembly)) {
    start_void_main_from_outside(assembly.provided);
  }
  if (family == source::Family::java && !assembly.options.strict) {
    move_into_teachers_package(assembly);
  }
  return assembly;
}

class JointBuild {
 public:
  JointBuild(Builder& builder, const Assembly& assembly, CompileStep step)
      : builder_(builder), as_given_(assembly), step_(std::move(step)) {
    tolerance_.keeps_code = forbids_fixes(sides_);
    find_units();
  }

  Build run() {
    const Compilation job = students_job();
    Build build = by_make_ ? run_make(job) : run_compiler(job);
    build.language = language_.name;
    build.notes.insert(build.notes.begin(), sides_.notes.begin(), sides_.notes.end());
    if (build.program) {
      finish_program(build, *build.program);
    } else {
      builder_.greet(language_, job.toolchain);
      build.messages = parse_messages(build.compiler_output);
      explain_joint_failure(builder_, sides_, build);
    }
    build.compiler_output =
        with_main_as_written(without_teachers_lines(build.compiler_output, sides_));
    if (!sides_.options.trusted) mark_provided_places(sides_, build.compiler_output);
    return build;
  }

 private:
  // One way to join the two sides of a program in C or C++.
  struct Way {
    bool pastes = false;
    bool drops_main = false;
  };

  void find_units() {
    const std::size_t own_count = sides_.own.files.size();
    for (std::size_t i = 0; i < files_.size(); ++i) {
      const source::FileNode& file = files_[i];
      for (const std::size_t part : file.includes) included_.insert(files_[part].given.name);
      if (i < own_count) continue;
      tolerance_.teachers_words.insert(file.outline.words.begin(), file.outline.words.end());
      if (!file.is_source || !joins(file.language->family, language_.family)) continue;
      const std::string& name = file.given.name;
      const bool is_rival = is_c_ && file.outline.start == source::Start::certain;
      if (name != driver_ && (is_rival || file.links_by(source::Linking::imports))) continue;
      if (name != driver_ && !sides_.is_for_tests && is_unit_test(file, sides_)) continue;
      teachers_units_.push_back(name);
      if (file.language->family == source::Family::cpp) cpp_units_.insert(name);
      if (is_c_ && !sides_.is_for_tests &&
          std::ranges::min(with_included(files_, i)) >= own_count) {
        standing_alone_.insert(name);
      }
    }
  }

  Compilation students_job() const {
    const source::Sources& own = sides_.own;
    const BuildOptions& options = sides_.options;
    Compilation job{.language = language_,
                    .toolchain = builder_.working_toolchain(language_),
                    .sources = own,
                    .flags = extra_flags_of(options, language_),
                    .limits = options.limits,
                    .with_kit = options.trusted && source::uses_kit(own),
                    .by_make = by_make_,
                    .links_dynamically = options.for_memcheck,
                    .trial_store = options.trial_store};
    job.units = own.compiled_with;
    if (!own.main.empty()) job.units.insert(job.units.begin(), own.main);
    if (job.units.empty()) {
      for (const auto& [name, bytes] : own.files) job.units.push_back(name);
    }
    std::erase_if(job.units, [&](const fs::path& name) {
      return is_c_ ? !source::is_c_family_file(name) || source::is_c_header(name)
                   : !source::is_code_of(language_, name) && name != own.main;
    });
    if (const std::string main = students_main(); !main.empty()) job.sources.main = main;
    if (job.sources.main.empty() && !job.units.empty()) job.sources.main = job.units.front();
    if (language_.family == source::Family::java) job.main_class = java_class();
    return job;
  }

  // The student's file that runs, if the rule names it or it is one of the declared files.
  std::string students_main() const {
    if (sides_.own.files.contains(sides_.rule.main)) return sides_.rule.main;
    if (is_c_ || !driver_.empty() || !sides_.rule.main.empty()) return "";
    source::FileIndexes starts;
    for (const std::string& name : sides_.declared) {
      for (std::size_t i = 0; i < sides_.own.files.size(); ++i) {
        const bool starts_here = files_[i].outline.start != source::Start::none;
        if (files_[i].given.name == name && starts_here) starts.push_back(i);
      }
    }
    const auto is_unused = [&](std::size_t i) {
      return std::ranges::none_of(files_, [&](const source::FileNode& user) {
        return &user != &files_[i] && user.outline.named.contains(files_[i].name.stem().native());
      });
    };
    source::keep_if_any(starts,
                        [&](std::size_t i) { return source::is_called_main(files_[i].name); });
    source::keep_if_any(starts, is_unused);
    return starts.empty() ? "" : files_[starts.front()].given.name;
  }

  // Empty if the student's files have to show it.
  std::string java_class() const {
    const std::string& main = sides_.rule.main;
    const std::string name = main.ends_with(".java") ? fs::path(main).stem().native() : main;
    std::vector<std::string> classes;
    if (!driver_.empty()) {
      classes = main_classes_of(sides_.provided.files.at(driver_));
    } else if (const std::string file = students_main(); !file.empty()) {
      classes = main_classes_of(sides_.own.files.at(file));
    }
    if (name.empty() || (!classes.empty() && name != main)) {
      return classes.empty() ? "" : classes.front();
    }
    for (const auto& [file, text] : sides_.own.files) {
      if (!file.ends_with(".java")) continue;
      std::ranges::copy(main_classes_of(text), std::back_inserter(classes));
    }
    // A class that no source has may be in a jar.
    const std::string found = class_called(classes, name);
    return found.empty() ? name : found;
  }

  // Only make knows which sources are linked together, so it has to show that two have a main.
  Build run_make(const Compilation& job) {
    Build build = compile_in({}, job);
    const Messages said = parse_messages(build.compiler_output);
    const bool has_two_mains = std::ranges::any_of(said, [](const Message& one) {
      return one.says_any({"multiple definition of", "redefinition of", "conflicting types for",
                           "conflicting declaration of"}) &&
             one.says_any({"main"});
    });
    return !build.program && has_two_mains && !driver_.empty()
               ? compile_in({.drops_main = true}, job)
               : build;
  }

  Build run_compiler(const Compilation& job) {
    const bool has_driver = is_c_ && !driver_.empty();
    const bool may_paste = has_driver && standing_alone_.contains(driver_) &&
                           job.units.size() == 1 && !contains(job.units.front(), "\"");
    if (!may_paste) return compile_in({.drops_main = has_driver}, job);
    const bool pastes = is_written_for_pasting(job.units.front());
    Build build = compile_in({.pastes = pastes, .drops_main = true}, job);
    // A student's main is no reason to leave the place that the driver has for their code.
    const bool has_place = !pastes && has_place_for_code(sides_.provided.files.at(driver_));
    const bool may_retry = has_place || (tolerance_.fixes_code() && (pastes || !has_header()));
    if (build.program || !may_retry) return build;
    Build other = compile_in({.pastes = !pastes, .drops_main = true}, job);
    const auto is_in_driver = [&](const Message& one) {
      return one.severity == Severity::error && is_in_teachers_file(one, sides_);
    };
    const bool needs_pasting =
        has_place && std::ranges::any_of(parse_messages(build.compiler_output), is_in_driver);
    return other.program || needs_pasting ? other : build;
  }

  // A header shows that the teacher means the sides to be compiled apart.
  bool has_header() const {
    return std::ranges::any_of(sides_.provided.files,
                               [](const auto& file) { return source::is_c_header(file.first); });
  }

  bool is_written_for_pasting(const std::string& unit) const {
    const source::Outline outline = source::outline_of(sides_.own.files.at(unit), language_);
    if (outline.start != source::Start::none) return false;
    if (has_place_for_code(sides_.provided.files.at(driver_))) return true;
    return tolerance_.fixes_code() && !has_header() && outline.named.empty() &&
           outline.maybe_named.empty();
  }

  Build compile_in(Way way, const Compilation& job) {
    bool had_main = false;
    const CompileStep step = [&](Compilation one) {
      if (way.drops_main) had_main = set_main_aside(one.sources);
      if (way.drops_main && had_main) drop_copied_functions(one.sources, sides_.provided);
      return compile_both(way, std::move(one));
    };
    Build build = compile_tolerantly(step, job, tolerance_);
    if (had_main) {
      build.notes.emplace_back("your main function was not used, since the problem has its own");
    }
    return build;
  }

  Build compile_both(Way way, Compilation job) {
    for (const auto& [name, bytes] : sides_.provided.files) job.sources.files[name] = bytes;
    if (!driver_.empty()) job.sources.main = driver_;
    if (way.pastes) {
      job.sources.main = ".pasted" + fs::path(driver_).extension().native();
      job.sources.files[job.sources.main] =
          with_files_pasted(driver_, job.sources.files.at(driver_), job.units);
      job.units = {job.sources.main};
    }
    std::ranges::copy_if(teachers_units_, std::back_inserter(job.units), [&](const auto& name) {
      return !has(job.units, name) && (!way.pastes || name != driver_);
    });
    std::erase_if(job.units, [&](const auto& name) {
      return included_.contains(name) && name != job.sources.main;
    });
    std::stable_partition(job.units.begin(), job.units.end(),
                          [&](const auto& name) { return name == job.sources.main; });
    job.sources.compiled_with.clear();

    // Without extern "C", code in C++ can call the student's C only if that is compiled as C++.
    const bool is_mixed = !cpp_units_.empty() && language_.family == source::Family::c;
    const bool stays_c = is_mixed && !way.pastes &&
                         std::ranges::includes(standing_alone_, cpp_units_) &&
                         any_c_code_has(job.sources, {"extern", "\"C\""});
    BuildRule rule = sides_.rule;
    if (stays_c) rule.link.emplace_back("-lstdc++");
    const source::Language& base =
        is_mixed && !stays_c ? *source::language_named(builder_.toolchains().languages(), "cpp")
                             : language_;
    Compilation whole = job.in(base, builder_.working_toolchain(base));
    if (!by_make_) use_teachers_objects(builder_, sides_, standing_alone_, whole);
    const source::Language ruled =
        by_make_ ? under_makefile(rule, whole) : under_rule(rule, builder_.teacher_files(), whole);
    const Compilation ready = whole.in(ruled, whole.toolchain);
    Build build = step_ ? step_(ready) : builder_.compile_once(ready);
    // A message about the teacher's file must not lead to a fix, or to a note for the student.
    std::erase_if(build.messages, [&](const Message& one) {
      return one.severity != Severity::other && is_in_teachers_file(one, sides_);
    });
    return build;
  }

  void finish_program(Build& build, Program& program) const {
    add_data_files(as_given_, program);
    if (!sides_.rule.classpath.empty()) {
      const source::Sources& jars = builder_.teacher_files().provided(sides_.rule.classpath);
      program.key = Key().add(program.key).add(jars.hash()).hex();
    }
    if (!tolerance_.teachers_words.empty()) {
      program.joint = std::make_shared<const Assembly>(sides_);
    }
    if (language_.family != source::Family::python || driver_.empty()) return;
    for (std::size_t i = 0; i < sides_.own.files.size(); ++i) {
      const source::Outline& outline = files_[i].outline;
      if (outline.start == source::Start::none || outline.words.contains("__name__") ||
          !(outline.reads_input || outline.words.contains("print("))) {
        continue;
      }
      build.hints.push_back(
          fmt::format("The statements outside the functions of {} run when it is imported. Put any "
                      "that read or print under `if __name__ == \"__main__\":`.",
                      files_[i].given.name));
    }
  }

  Builder& builder_;
  const Assembly& as_given_;
  CompileStep step_;  // if empty, the compiler is called
  const Assembly sides_ = ready_to_compile(as_given_);
  const std::string& driver_ = sides_.provided.main;
  const source::Language& language_ = *sides_.language;
  const std::vector<source::FileNode> files_ =
      link_both_sides(sides_, builder_.toolchains().languages());
  const bool is_c_ = source::is_c_or_cpp(language_.family);
  const bool by_make_ = wants_make(sides_);
  Tolerance tolerance_ = tolerance_of(sides_.options);
  std::vector<std::string> teachers_units_;
  std::set<std::string> standing_alone_;  // those of them that include nothing of the student's
  std::set<std::string> cpp_units_;       // and those that are C++
  std::set<std::string> included_;        // as text, so they are not compiled by themselves
};

}  // namespace

Build build_assembly(Builder& builder, const Assembly& assembly, const CompileStep& step) {
  return JointBuild(builder, assembly, step).run();
}

}  // namespace gauntlet::compile
