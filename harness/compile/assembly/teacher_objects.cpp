#include "compile/assembly/teacher_objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "compile/assembly/teacher_rule.hpp"
#include "compile/builder.hpp"
#include "compile/c_programs.hpp"
#include "compile/plain_build.hpp"

namespace gauntlet::compile {
namespace {

// The bytes of the object file for the job's one unit. Tolerance may add headers and options, but
// changes no text.
std::optional<std::string> compile_object(Builder& builder, const BuildRule& rule, Compilation job,
                                          const Tolerance& tolerance) {
  source::Language language = under_flags(rule, job);
  // Clang warns of an option for the linker that it has no use for.
  const auto is_for_linker = [](const std::string& word) {
    return word.starts_with("-l") || word.starts_with("-L") || word.starts_with("-Wl,");
  };
  std::erase_if(language.compile, is_for_linker);
  std::erase_if(job.flags, is_for_linker);
  job.flags.emplace_back("-c");

  const CompileStep with_text_unchanged = [&](Compilation fixed) {
    for (const auto& [name, text] : job.sources.files) fixed.sources.files[name] = text;
    return builder.compile_once(fixed);
  };
  const Build build =
      compile_tolerantly(with_text_unchanged, job.in(language, job.toolchain), tolerance);
  // A user's row of the language table may write another file.
  if (!build.program || !fs::exists(build.program->folder / "main")) return std::nullopt;
  return read_file(build.program->folder / "main");
}

// For C++ in a program of C, or the other way round. Only macros mean the same in both.
BuildRule rule_for_other_language(const source::Language& language, const Assembly& assembly) {
  const auto own = assembly.options.rules.find(language.name);
  if (own != assembly.options.rules.end()) return own->second;
  BuildRule rule{.flags = assembly.rule.flags};
  std::erase_if(rule.flags, [](const std::string& flag) { return !flag.starts_with("-D"); });
  return rule;
}

}  // namespace

void use_teachers_objects(Builder& builder, const Assembly& assembly,
                          const std::set<std::string>& units, Compilation& whole) {
  std::vector<std::string> flags = extra_flags_of(assembly.options, whole.language);
  // Otherwise the compiler would answer the teacher's call of the student's strlen by itself.
  std::ranges::copy_if(whole.flags, std::back_inserter(flags), [](const std::string& flag) {
    return flag.starts_with("-fno-builtin") || flag == "-fcommon";
  });
  const bool has_c_linkage = any_c_code_has(whole.sources, {"extern", "\"C\""});
  const Tolerance tolerance{.trusted = true, .keeps_code = forbids_fixes(assembly)};
  for (const std::string& unit : units) {
    if (!has(whole.units, unit)) continue;
    const auto* const own = source::language_of_file(builder.toolchains().languages(), unit);
    const bool is_other = has_c_linkage && own != nullptr && own->family != whole.language.family;
    const source::Language& language = is_other ? *own : whole.language;
    const std::optional<std::string> object = compile_object(
        builder, is_other ? rule_for_other_language(language, assembly) : assembly.rule,
        {.language = language,
         .toolchain = builder.working_toolchain(language),
         .sources = {assembly.provided.files, unit},
         .units = {unit},
         .flags = flags,
         .limits = whole.limits,
         .links_dynamically = true},
        tolerance);
    if (!object) continue;
    whole.sources.files[fmt::format(".objects/{}.o", unit)] = *object;
    std::erase(whole.units, unit);
  }
}

}  // namespace gauntlet::compile
