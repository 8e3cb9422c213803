#include "judge/unit/c/makefile_flags.hpp"

#include <algorithm>

#include "compile/assembly/teacher_rule.hpp"
#include "compile/c_programs.hpp"
#include "judge/unit/c/includes.hpp"
#include "source/file_kinds.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge::c_tests {
namespace {

using Words = std::vector<std::string>;

bool starts_with_any(std::string_view word, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return word.starts_with(start); });
}

bool is_compiler(const std::string& word) {
  const std::string name = fs::path(word).filename();
  return name == "cc" || name == "c++" || starts_with_any(name, {"gcc", "g++", "clang"});
}

// Whether the flag decides which programs compile, or what they do.
bool matters(const std::string& flag) {
  return flag.size() > 2 &&
         starts_with_any(flag, {"-std=", "-W", "-D", "-U", "-O", "-f", "-pedantic", "-ansi"}) &&
         !starts_with_any(flag, {"-Wl,", "-fprofile", "-ftest-coverage", "-fdiagnostics"});
}

// Not the framework, and not a library that the Makefile makes of the student's files.
bool is_other_library(const std::string& word, std::string_view commands) {
  return word.starts_with("-l") &&
         !starts_with_any(word, {"-lgtest", "-lgmock", "-lCatch", "-lgcov"}) &&
         !contains(commands, "lib" + word.substr(2) + ".");
}

// The words from the compiler on, with each option as one word.
Words call_in(const std::string& line) {
  Words call;
  for (const std::string& word : split_words(line)) {
    if (call.empty() && !is_compiler(word)) continue;
    if (!call.empty() && has(Words{"-l", "-D", "-U"}, call.back())) {
      call.back() += word;
    } else {
      call.push_back(word.starts_with("--std=") ? word.substr(1) : word);
    }
  }
  return call;
}

void add_once(Words& words, const std::string& word) {
  if (!has(words, word)) words.push_back(word);
}

}  // namespace

std::optional<BuildRule> rule_in_commands(std::string_view commands, const Words& sources) {
  std::vector<Words> calls;
  for (const std::string& line : split_lines(replace_all(commands, "\\\n", " "))) {
    if (Words call = call_in(line); !call.empty()) calls.push_back(std::move(call));
  }
  if (calls.empty()) return std::nullopt;
  // Without -O a compiler does not optimise, and the tests may rely on that.
  BuildRule rule{.flags = {"-O0"}};
  for (const Words& call : calls) {
    for (const std::string& word : call) {
      if (is_other_library(word, commands)) add_once(rule.link, word);
      // The tests may need these, even if the student's files do not.
      if (starts_with_any(word, {"-std=", "-D"})) add_once(rule.flags, word);
    }
  }
  source::keep_if_any(calls, [&](const Words& call) {
    return std::ranges::any_of(call, [&](const fs::path& word) {
      return std::ranges::any_of(
          sources, [&](const fs::path& source) { return source.filename() == word.filename(); });
    });
  });
  for (const Words& call : calls) {
    for (const std::string& word : call) {
      if (!matters(word)) continue;
      std::erase(rule.flags, word);
      rule.flags.push_back(word);
    }
  }
  return rule;
}

BuildRule with_makefile_flags(compile::Builder& builder, const compile::Assembly& assembly,
                              const TestFiles& tests) {
  const bool is_teachers = std::ranges::any_of(
      assembly.provided.files, [](const auto& file) { return source::is_makefile(file.first); });
  if (!is_teachers || !compile::wants_make(assembly)) return assembly.rule;
  compile::Compilation job{.language = *assembly.language,
                           .toolchain = builder.working_toolchain(*assembly.language),
                           .sources = {.main = "Makefile"}};
  // The answer depends only on the names of the sources, so a whole class shares it.
  Words students;
  for (const source::Sources* const side : {&assembly.own, &tests.sources, &assembly.provided}) {
    for (const auto& [name, text] : side->files) {
      const bool is_code = source::is_c_family_file(name);
      if (side == &assembly.own && is_unit(name)) students.push_back(name);
      if (side == &assembly.own && !is_code) continue;
      job.sources.files[name] = is_code ? "" : replace_all(without_bom(text), "\r\n", "\n");
    }
  }
  source::Language make = compile::language_of_makefile(job);
  make.family = source::Family::other;
  make.compile = {make.compile.front(), "--dry-run", "--always-make", "--keep-going"};
  if (!assembly.rule.make.empty()) make.compile.push_back(exec::as_literal(assembly.rule.make));
  const compile::Build asked = builder.compile_once(job.in(make, job.toolchain));
  std::optional<BuildRule> rule = rule_in_commands(asked.compiler_output, students);
  if (!rule) {
    throw InputError(tests.place,
                     "make shows no command that compiles, so the flags for these tests are not "
                     "known\n" +
                         excerpt(trim(asked.compiler_output), 1000),
                     "Provide all files that the Makefile needs, or give 'flags' under 'build' in "
                     "place of it.");
  }
  rule->flags.insert(rule->flags.end(), assembly.rule.flags.begin(), assembly.rule.flags.end());
  rule->link.insert(rule->link.end(), assembly.rule.link.begin(), assembly.rule.link.end());
  return *rule;
}

}  // namespace gauntlet::judge::c_tests
