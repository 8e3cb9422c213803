#include "judge/unit/c/objects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/assembly/teacher_rule.hpp"
#include "compile/c_programs.hpp"
#include "compile/plain_build.hpp"
#include "judge/unit/c/includes.hpp"

namespace gauntlet::judge::c_tests {
namespace {

using Flags = std::vector<std::string>;
using source::Family;

// A student's limits are not for what is compiled once for the class.
constexpr Limits kLimitsForClass{.compile_seconds = 300, .compile_memory_mib = 4096};

void append(Flags& flags, const Flags& more) {
  flags.insert(flags.end(), more.begin(), more.end());
}

std::string in_support(const std::string& name) { return fs::path(kSupportFolder) / name; }

bool is_foreign_standard(const std::string& flag, Family family) {
  return flag.starts_with("-std=") && contains(flag, "++") != (family == Family::cpp);
}

// Of flags for C, those that mean the same in C++, or the other way round.
Flags common_flags(Flags flags) {
  std::erase_if(flags, [](const std::string& flag) {
    static const Flags kept = split_words("-Wall -Wextra -Werror -include");
    static const Flags dropped = split_words("-ansi -pedantic -pedantic-errors -fpermissive");
    return has(dropped, flag) || (flag.starts_with("-W") && !has(kept, flag));
  });
  return flags;
}

}  // namespace

ObjectCompiler::ObjectCompiler(compile::Builder& builder, const TestProject& project,
                               compile::Compilation job)
    : builder_(builder),
      project_(project),
      job_(std::move(job)),
      added_flags_(job_.flags),
      has_c_linkage_(compile::any_c_code_has(job_.sources, {"extern", "\"C\""})) {
  for (const std::string& flag : project.assembly.rule.flags) {
    const auto found = std::ranges::find(added_flags_, flag);
    if (found != added_flags_.end()) added_flags_.erase(found);
  }
}

bool ObjectCompiler::is_students(const std::string& file) const {
  return !project_.assembly.provided.files.contains(file);
}

bool ObjectCompiler::depends_on_student(const std::string& unit) const {
  return std::ranges::any_of(reached_from({unit}, job_.sources).files,
                             [&](const auto& file) { return is_students(file.first); });
}

void ObjectCompiler::set_text(const std::string& file, std::string text) {
  job_.sources.files[file] = std::move(text);
}

bool ObjectCompiler::uses_framework(const std::string& unit) const {
  if (project_.kit.is_plain()) return has(project_.test_files, unit);
  return std::ranges::any_of(sources_of(unit, {}).files, [](const auto& file) {
    return contains(file.second, kFrameworkHeader) || kit_included_by(file.second) != nullptr;
  });
}

// C++ can call C only through extern "C". Without it, a course compiles its .c files as C++.
Family ObjectCompiler::family_of(const std::string& unit) const {
  const bool is_plain = project_.kit.is_plain();
  if (is_plain && job_.language.family == Family::c) return Family::c;
  const bool is_c = unit.ends_with(".c") && has_c_linkage_ && (is_plain || !uses_framework(unit));
  return is_c ? Family::c : Family::cpp;
}

source::Sources ObjectCompiler::sources_of(const std::string& unit, const Flags& flags) const {
  // A flag such as -include names a file too.
  Flags names = {unit};
  append(names, flags);
  return reached_from(names, job_.sources);
}

Flags ObjectCompiler::teachers_flags(Family family) const {
  const compile::Assembly& assembly = project_.assembly;
  Flags flags = assembly.rule.flags;
  if (family != assembly.language->family) {
    const auto own = assembly.options.rules.find(family == Family::c ? "c" : "cpp");
    const bool has_own = own != assembly.options.rules.end() && !own->second.flags.empty();
    flags = has_own ? own->second.flags : common_flags(flags);
  }
  std::erase_if(flags, [&](const std::string& flag) { return is_foreign_standard(flag, family); });
  return flags;
}

// Optimising a framework's templates takes far longer than any test.
Flags ObjectCompiler::framework_flags(Family family) const {
  Flags flags = {"-O0", "-isystem", kSupportFolder};
  append(flags, project_.defines);
  append(flags, teachers_flags(family));
  return flags;
}

compile::Build ObjectCompiler::run(Unit unit, bool is_header) const {
  const source::Language& row = *source::language_named(builder_.toolchains().languages(),
                                                        unit.family == Family::c ? "c" : "cpp");
  compile::Compilation job{.language = row,
                           .toolchain = builder_.working_toolchain(row),
                           .sources = std::move(unit.sources),
                           .flags = {"-c"},
                           .limits = unit.is_for_class ? kLimitsForClass : job_.limits,
                           .with_kit = job_.with_kit && !unit.is_for_class,
                           .links_dynamically = true};
  job.units = {job.sources.main};
  source::Language language = under_rule({.flags = unit.flags}, builder_.teacher_files(), job);
  std::erase(language.compile, "-lm");
  for (std::string& word : language.compile) {
    if (is_header && word == "c++") word = "c++-header";
    if (is_header && word == "{out}/main") word = fmt::format("{{out}}/{}.gch", kPrelude);
  }
  compile::Compilation ruled = job.in(language, job.toolchain);
  ruled.precompiled = std::move(unit.precompiled);
  return builder_.compile_once(ruled);
}

// g++ passes over a precompiled header that does not fit, and reads the real one.
fs::path ObjectCompiler::precompile_prelude(const Flags& flags) const {
  if (contains(job_.toolchain.version, "clang")) return {};
  source::Sources sources = project_.support;
  sources.files[sources.main = "prelude.cpp"] = fmt::format("#include <{}>\n", kPrelude);
  const compile::Build built = run({Family::cpp, std::move(sources), flags}, true);
  return built.program ? built.program->folder : fs::path();
}

compile::Build ObjectCompiler::compile_unit(const std::string& unit, bool hides_warnings) const {
  const compile::Assembly& assembly = project_.assembly;
  const Family family = family_of(unit);
  const bool has_students_code = depends_on_student(unit);
  const bool is_test = uses_framework(unit);
  Unit made{.family = family,
            .flags = is_test ? framework_flags(family) : teachers_flags(family),
            .is_for_class = !has_students_code};
  const Flags asked = compile::extra_flags_of(assembly.options, *assembly.language);
  if (is_test && has_students_code && !project_.kit.is_plain()) {
    Flags flags = made.flags;
    append(flags, asked);
    made.precompiled = [this, flags] { return precompile_prelude(flags); };
  }
  if (is_test) made.flags.insert(made.flags.begin(), {"-include", kPrelude});
  // A test may look at an object after it has called the destructor.
  if (!is_test && family == Family::cpp && !contains(job_.toolchain.version, "clang")) {
    made.flags.emplace_back("-fno-lifetime-dse");
  }
  const bool takes_fixes = family == assembly.language->family || is_students(unit);
  append(made.flags, has_students_code && takes_fixes ? added_flags_ : asked);
  std::erase_if(made.flags, [&](const auto& flag) { return is_foreign_standard(flag, family); });
  if (hides_warnings || !has_students_code) made.flags.emplace_back("-w");
  made.sources = sources_of(unit, made.flags);
  if (is_test) {
    made.sources.files.insert(project_.support.files.begin(), project_.support.files.end());
  }
  return run(std::move(made));
}

compile::Build ObjectCompiler::compile_runner(const std::string& before,
                                              const std::string& after) const {
  const Kit& kit = project_.kit;
  const std::string runner = fmt::format("#include <{}>\n", kit.runner_file);
  if (kit.is_plain()) return compile_support("runner.c", runner);
  Unit made{
      .family = Family::cpp, .sources = project_.support, .flags = framework_flags(Family::cpp)};
  // So one runner serves problems that differ only in these.
  std::erase_if(made.flags, [](const std::string& flag) {
    return flag.starts_with("-W") || flag.starts_with("-O") || flag.starts_with("-pedantic") ||
           flag == "-g";
  });
  append(made.flags, {"-O0", "-w"});
  made.sources.main = in_support("runner.cpp");
  made.sources.files[made.sources.main] =
      (before.empty() ? "" : fmt::format("#include \"../{}\"\n", before)) + runner + after;
  made.sources.files.merge(sources_of(before, made.flags).files);
  return run(std::move(made));
}

compile::Build ObjectCompiler::compile_support(const std::string& name,
                                               const std::string& text) const {
  source::Sources sources = project_.support;
  std::erase_if(sources.files, [](const auto& file) {
    return !file.first.ends_with(".c") && !file.first.ends_with("report.h");
  });
  sources.files[sources.main = in_support(name)] = text;
  return run({Family::c, std::move(sources), {"-w", "-isystem", kSupportFolder}});
}

compile::Build ObjectCompiler::link(const Objects& objects, bool demangles) const {
  source::Language language = job_.language;
  Flags& words = language.compile;
  std::ranges::replace(words, std::string(compile::kMixedSources), std::string("{sources}"));
  words.insert(std::ranges::find(words, "{sources}"), {"-x", "none"});
  append(words, project_.link);
  // Even a test file that is named .c may use a framework.
  if (language.family == Family::c && !project_.kit.is_plain()) append(words, {"-lstdc++", "-lm"});
  words.emplace_back("-Wl,--wrap=main");
  if (!demangles) words.emplace_back("-Wl,--no-demangle");

  compile::Compilation job = job_.in(language, job_.toolchain);
  job.links_dynamically |= compile::has_global_named_like_libc(job.sources);
  std::erase_if(job.sources.files,
                [](const auto& file) { return source::is_c_family_file(file.first); });
  job.units.clear();
  for (const auto& [unit, path] : objects) {
    job.sources.files[job.units.emplace_back(unit + ".o")] = read_file(path);
  }
  return builder_.compile_once(job);
}

}  // namespace gauntlet::judge::c_tests
