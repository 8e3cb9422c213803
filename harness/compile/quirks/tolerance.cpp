#include "compile/quirks/tolerance.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "compile/beginner_errors.hpp"
#include "compile/c_programs.hpp"
#include "compile/java_classes.hpp"
#include "compile/quirks/own_functions.hpp"
#include "compile/quirks/table.hpp"
#include "compile/quirks/text_encodings.hpp"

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

// Compiles `start` with all the fixes that it needs.
Draft compile_with_fixes(Draft start) {
  const bool strict = !start.tolerance.fixes_code();
  Draft draft = start;
  if (!strict) apply_quirks(Stage::text, draft);
  const bool is_java = draft.language->family == source::Family::java;
  const std::vector<std::string> classes =
      is_java ? arrange_java(draft) : std::vector<std::string>();
  const bool finds_class = is_java && draft.main_class.empty();
  if (finds_class) draft.main_class = classes.empty() ? "Main" : classes.front();
  if (!strict) apply_quirks(Stage::behaviour, draft);
  draft.compile();
  // A Makefile chooses its own options, so none can be added.
  if (!strict && !draft.by_make) fix_by_messages(draft);

  // Java has no build without fixes, because its files may need other names.
  if (is_java) {
    if (draft.build.program && finds_class) check_main_class(draft, classes);
  } else if (!draft.build.program) {
    // A fix must never be the reason that a program does not compile.
    if (draft.sources.files != start.sources.files && start.compile()) return start;
  }
  return draft;
}

// The compiler's output with the student's own lines and names in place of those of the fixes.
std::string output_as_written(const Draft& draft, const source::Sources& written) {
  const auto text_at = [&](const Place& place) -> std::optional<std::string> {
    // The compiler escapes a name that is not ASCII, so a single file is not looked up by name.
    const std::string name = written.files.size() == 1 && !contains(place.file, "/include/") &&
                                     !place.file.ends_with(kPreludeFile)
                                 ? written.files.begin()->first
                                 : fs::path(place.file).lexically_normal().string();
    if (!written.files.contains(name) || !draft.sources.files.contains(name)) return std::nullopt;
    const std::vector<std::string> own = split_lines(written.files.at(name));
    const std::vector<std::string> fixed = split_lines(draft.sources.files.at(name));
    const std::size_t at = place.line - 1;
    if (at >= own.size() || at >= fixed.size() || own[at] == fixed[at]) return std::nullopt;
    return own[at];
  };
  return replace_all(with_source_lines(draft.build.compiler_output, text_at), kOwnPrefix, "");
}

}  // namespace

Build compile_tolerantly(const CompileStep& compile_once, const Compilation& job,
                         const Tolerance& tolerance) {
  Draft written{.language = &job.language,
                .tolerance = tolerance,
                .by_make = job.by_make,
                .compiler = [&](const Draft& one) { return compile_once(job_for(one, job)); },
                .sources = job.sources,
                .units = job.units,
                .main_class = job.main_class};
  convert_to_utf8(written);
  Draft own = written;
  if (!tolerance.strict) apply_quirks(Stage::own, own);
  Draft draft = compile_with_fixes(own);
  // If it compiles only where a call goes to the library, then it did so for the student too.
  if (!draft.build.program && own.sources.files != written.sources.files) {
    draft = compile_with_fixes(written);
  } else {
    draft.build.keeps_own_functions = own.sources.files != written.sources.files;
  }

  Build& build = draft.build;
  build.notes = draft.notes;
  build.doubts = draft.doubts;
  build.optional_fixes = draft.optional_fixes;
  if (build.program) {
    build.hints = failure_hints(draft.sources, job.language,
                                tolerance.uses_files || !tolerance.case_files.empty());
  } else if (!build.compiler_output.empty()) {
    const std::string plain = explain_compile_error(draft.sources, job.language, build.messages);
    if (!plain.empty()) build.message += ". " + replace_all(plain, kOwnPrefix, "");
    build.compiler_output = output_as_written(draft, written.sources);
  }
  return std::move(build);
}

}  // namespace gauntlet::compile
