#include "compile/quirks/tolerance.hpp"

#include <fmt/format.h>

#include <utility>

#include "compile/beginner_errors.hpp"
#include "compile/c_programs.hpp"
#include "compile/java_classes.hpp"
#include "compile/quirks/table.hpp"

namespace gauntlet::compile {
namespace {

constexpr const char* kPreludeFile = ".prelude.h";

// The job with the draft's files and options.
Compilation job_for(const Draft& draft, Compilation job) {
  job.sources = draft.sources;
  job.units = draft.units;
  job.main_class = draft.main_class;
  job.flags.insert(job.flags.end(), draft.flags.begin(), draft.flags.end());
  if (!draft.prelude.empty()) {
    const bool mixed = has(job.language.compile, kMixedSources);
    job.sources.files[kPreludeFile] =
        mixed ? "#ifdef __cplusplus\n" + draft.prelude + "\n#endif\n" : draft.prelude;
    job.flags.insert(job.flags.end(), {"-include", kPreludeFile});
  }
  return job;
}

// Compiles again for as long as the compiler's messages lead to new fixes.
void fix_by_messages(Draft& draft) {
  constexpr int kMostRounds = 8;
  for (int round = 0; round < kMostRounds && !draft.build.messages.empty(); ++round) {
    Draft fixed = draft;
    if (!apply_quirks(draft.build.program ? Stage::warnings : Stage::errors, fixed)) break;
    // A header that was added for a mere warning may clash with the program's own names.
    if (!fixed.compile() && draft.build.program) break;
    draft = std::move(fixed);
  }
  apply_quirks(Stage::last, draft);
}

// Java that compiles may still have no class to run, or several.
void check_main_class(Draft& draft, const std::vector<std::string>& classes) {
  const std::string objection = why_java_cannot_run(classes, draft.tolerance.strict);
  if (!objection.empty()) {
    draft.build = {.language = draft.build.language, .message = objection};
  } else if (classes.front() != "Main") {
    draft.note(
        fmt::format("the class {} was run{}", classes.front(),
                    contains(classes.front(), ".") ? " in its package" : " in place of Main"));
  }
}

}  // namespace

Build compile_tolerantly(const CompileStep& compile_once, const Compilation& job,
                         const Tolerance& tolerance) {
  Draft written{.language = &job.language,
                .tolerance = tolerance,
                .by_make = job.by_make,
                .compiler = [&](const Draft& one) { return compile_once(job_for(one, job)); },
                .sources = job.sources,
                .units = job.units};
  Draft draft = written;
  if (!tolerance.strict) apply_quirks(Stage::text, draft);
  const bool is_java = job.language.family == source::Family::java;
  const std::vector<std::string> classes =
      is_java ? arrange_java(draft) : std::vector<std::string>();
  if (is_java) draft.main_class = classes.empty() ? "Main" : classes.front();
  if (!tolerance.strict) apply_quirks(Stage::behaviour, draft);
  draft.compile();
  // A Makefile chooses its own options, so none can be added.
  if (!tolerance.strict && !job.by_make) fix_by_messages(draft);

  // Java has no build as written, because its files may need other names and another encoding.
  if (is_java) {
    if (draft.build.program) check_main_class(draft, classes);
  } else if (!draft.build.program) {
    // A fix must never be the reason that a program does not compile.
    if (draft.sources.files != written.sources.files && written.compile()) return written.build;
  }

  Build& build = draft.build;
  build.notes = draft.notes;
  build.doubts = draft.doubts;
  build.optional_fixes = draft.optional_fixes;
  if (build.program) {
    build.hints = failure_hints(draft.sources, job.language, tolerance.uses_files);
  } else if (!build.compiler_output.empty()) {
    const std::string plain = explain_compile_error(draft.sources, job.language, build.messages);
    if (!plain.empty()) build.message += ". " + plain;
  }
  return std::move(build);
}

}  // namespace gauntlet::compile
