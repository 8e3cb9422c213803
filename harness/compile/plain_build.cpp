#include "compile/plain_build.hpp"

#include <fmt/core.h>

#include "compile/c_programs.hpp"

namespace gauntlet::compile {

Build language_refusal(const std::string& language, const BuildOptions& options) {
  return {.language = language,
          .message = fmt::format("the language is {}, and this problem allows only {}", language,
                                 join(options.languages, ", "))};
}

const source::Language* other_c_language(const source::Sources& sources,
                                         const source::Recognised& found,
                                         const BuildOptions& options,
                                         const std::vector<source::Language>& languages) {
  if (options.strict) return nullptr;
  const std::string& name = found.language->name;
  const bool may_be_c = !options.allows("cpp") || found.main.ends_with(".C");
  std::string other;
  if (name == "c" && looks_like_cpp(sources)) other = "cpp";
  if (name == "cpp" && may_be_c && !looks_like_cpp(sources)) other = "c";
  return !other.empty() && options.allows(other) ? source::language_named(languages, other)
                                                 : nullptr;
}

Tolerance tolerance_of(const BuildOptions& options) {
  return {.strict = options.strict,
          .trusted = options.trusted,
          .uses_files = options.uses_files,
          .encodings = options.encodings,
          .withheld_fixes = options.withheld_fixes,
          .case_files = options.case_files};
}

std::vector<std::string> extra_flags_of(const BuildOptions& options,
                                        const source::Language& language) {
  std::vector<std::string> flags = options.extra_flags;
  if (options.for_memcheck && source::is_c_or_cpp(language.family)) {
    flags.insert(flags.end(), {"-gdwarf-4", "-O0"});
  }
  return flags;
}

Build compile_directly(const CompileStep& step, const Compilation& job,
                       const Tolerance& tolerance) {
  Build build = compile_tolerantly(step, job, tolerance);
  if (build.program || !calls_c_helpers(job)) return build;
  const source::Language mixed = language_with_c_helpers(job);
  return compile_tolerantly(step, job.in(mixed, job.toolchain), tolerance);
}

}  // namespace gauntlet::compile
