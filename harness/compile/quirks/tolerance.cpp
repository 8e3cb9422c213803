#include "compile/quirks/tolerance.hpp"

#include <fmt/format.h>

#include "compile/folders.hpp"
#include "compile/plain_words.hpp"
#include "compile/quirks/c_formats.hpp"
#include "compile/quirks/c_quirks.hpp"
#include "compile/quirks/c_repairs.hpp"
#include "compile/quirks/java_quirks.hpp"
#include "compile/quirks/java_readers.hpp"
#include "compile/quirks/text_quirks.hpp"
#include "support/hash.hpp"

namespace gauntlet::compile {
namespace {

constexpr const char* kPreludeFile = ".prelude.h";

class TolerantBuild {
 public:
  TolerantBuild(const CompileStep& compile_once, const Compilation& job, Tolerance tolerance)
      : compile_once_(compile_once),
        job_(job),
        tolerance_(tolerance),
        family_(job.language.family),
        written_{.sources = job.sources, .units = job.units},
        draft_(written_) {}

  Build run() {
    if (!tolerance_.strict) tolerate_habits();
    Build build = family_ == source::Family::java ? build_java() : attempt(draft_);
    // A Makefile chooses its own options, so none can be added.
    if (!tolerance_.strict && source::is_c_or_cpp(family_) && !job_.by_make) {
      build = repair(std::move(build));
    }
    if (!build.program && family_ != source::Family::java &&
        draft_.sources.files != written_.sources.files) {
      // A rewrite must never be the reason that a program does not compile.
      if (Build unchanged = attempt(written_); unchanged.program) return unchanged;
    }
    if (build.program && draft_.reinterpreted && tolerance_.with_alternatives &&
        !tolerance_.literal) {
      Tolerance literal = tolerance_;
      literal.literal = true;
      add_alternative(*build.program, TolerantBuild(compile_once_, job_, literal).run().program);
    }
    build.notes.insert(build.notes.begin(), draft_.notes.begin(), draft_.notes.end());
    explain(build);
    return build;
  }

 private:
  Build attempt(const Draft& draft, const std::string& main_class = "") const {
    Compilation job = job_;
    job.sources = draft.sources;
    job.units = draft.units;
    job.main_class = main_class;
    job.flags.insert(job.flags.end(), draft.flags.begin(), draft.flags.end());
    if (!draft.prelude.empty()) {
      const bool mixed = has(job.language.compile, kMixedSources);
      job.sources.files[kPreludeFile] =
          mixed ? "#ifdef __cplusplus\n" + draft.prelude + "\n#endif\n" : draft.prelude;
      job.flags.insert(job.flags.end(), {"-include", kPreludeFile});
    }
    return compile_once_(job);
  }

  void tolerate_habits() {
    const bool like_c = source::is_c_or_cpp(family_);
    for (const auto& file : written_.sources.files) {
      if (!has(draft_.units, file.first) && !(like_c && source::is_c_family_file(file.first)))
        continue;
      // No compiler reads UTF-16, so converting it spoils nothing.
      if (!tolerance_.literal || contains(file.second, std::string(1, '\0'))) {
        convert_to_utf8(draft_, file.first);
      }
      drop_end_of_file_mark(draft_, file.first);
    }
    if (like_c) tolerate_c_mains(draft_);
    if (tolerance_.literal) return;
    if (like_c) tolerate_c_habits(draft_, tolerance_.uses_files);
    // A Makefile would not use the prelude.
    if (like_c && !tolerance_.uses_files && !job_.by_make) tolerate_input_flushes(draft_);
    if (family_ != source::Family::python) return;
    tolerate_python_pause(draft_, draft_.sources.main);
    tolerate_python_console(draft_);
  }

  Build build_java() {
    // As written, Java that is not UTF-8 does not compile.
    draft_.reinterpreted = false;
    const std::vector<std::string> classes = arrange_java(draft_);
    const std::string main_class = classes.empty() ? "Main" : classes.front();
    if (!tolerance_.strict) tolerate_several_readers(draft_);
    Build build = attempt(draft_, main_class);
    if (!build.program && !tolerance_.strict && drop_unused_imports(draft_)) {
      build = attempt(draft_, main_class);
    }
    if (!build.program) return build;
    const std::string objection = object_to_java(classes, tolerance_.strict);
    if (!objection.empty()) return {.language = build.language, .message = objection};
    if (classes.front() != "Main") {
      draft_.note(
          fmt::format("the class {} was run{}", classes.front(),
                      contains(classes.front(), ".") ? " in its package" : " in place of Main"));
    }
    return build;
  }

  Build repair(Build build) {
    constexpr int kMostRounds = 8;
    for (int round = 0; round < kMostRounds; ++round) {
      Draft repaired = draft_;
      if (!repair_c(repaired, family_ == source::Family::cpp, build.compiler_output,
                    !build.program))
        break;
      Build next = attempt(repaired);
      // A header that was added for a mere warning may clash with the program's own names.
      if (build.program && !next.program) break;
      draft_ = std::move(repaired);
      build = std::move(next);
    }
    if (!build.program && family_ == source::Family::cpp &&
        may_want_older_standard(build.compiler_output)) {
      try_older_standards(build);
    }
    if (build.program && !tolerance_.literal && mixes_int_and_long(build.compiler_output)) {
      correct_formats(build);
    }
    if (build.program && lacks_a_return(build.compiler_output)) stop_optimising(*build.program);
    return build;
  }

  void try_older_standards(Build& build) {
    for (const std::string year : {"14", "98"}) {
      Draft older = draft_;
      older.flags.push_back("-std=gnu++" + year);
      Build next = attempt(older);
      if (!next.program && repair_c(older, true, next.compiler_output, true)) next = attempt(older);
      if (!next.program) continue;
      draft_ = std::move(older);
      draft_.note("compiled as C++" + year);
      build = std::move(next);
      return;
    }
  }

  void correct_formats(Build& build) {
    Draft asking = draft_;
    asking.flags.emplace_back("-fdiagnostics-parseable-fixits");
    Draft corrected = draft_;
    correct_int_and_long(corrected, attempt(asking).compiler_output);
    Build next = attempt(corrected);
    if (!next.program) return;
    draft_ = std::move(corrected);
    build = std::move(next);
  }

  // The optimiser takes the end of such a function to be unreachable. If it really is, the program
  // may need the speed, so the optimised build stays as an alternative.
  void stop_optimising(Program& program) {
    std::optional<Program> unoptimised;
    // Even at -O0, g++ from 13 on and clang put a trap there. Each refuses the other's option.
    for (const char* option : {"-fno-unreachable-traps", "-fno-strict-return", "-O0"}) {
      Draft plain = draft_;
      plain.flags.insert(plain.flags.end(), {"-O0", option});
      if (!unoptimised) unoptimised = attempt(plain).program;
    }
    if (!unoptimised) return;
    std::swap(program, *unoptimised);
    if (tolerance_.with_alternatives) add_alternative(program, std::move(unoptimised));
    draft_.note("a function may end without returning a value, so -O0 was tried first");
  }

  static void add_alternative(Program& program, std::optional<Program> alternative) {
    if (!alternative) return;
    program.key = Key().add(program.key).add(alternative->key).hex();
    std::vector<Program> further = std::exchange(alternative->alternatives, {});
    program.alternatives.push_back(std::move(*alternative));
    std::move(further.begin(), further.end(), std::back_inserter(program.alternatives));
  }

  void explain(Build& build) const {
    if (build.program) {
      build.hints = failure_hints(draft_.sources, syntax_of(family_), tolerance_.uses_files);
    } else if (!build.compiler_output.empty()) {
      const std::string plain =
          explain_compile_error(draft_.sources, syntax_of(family_), build.compiler_output);
      if (!plain.empty()) build.message += ". " + plain;
    }
  }

  const CompileStep& compile_once_;
  const Compilation& job_;
  Tolerance tolerance_;
  source::Family family_;
  Draft written_;
  Draft draft_;
};

}  // namespace

Build compile_tolerantly(const CompileStep& compile_once, const Compilation& job,
                         Tolerance tolerance) {
  return TolerantBuild(compile_once, job, tolerance).run();
}

}  // namespace gauntlet::compile
