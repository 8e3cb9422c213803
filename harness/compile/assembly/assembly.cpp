#include "compile/assembly/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compile/assembly/drivers.hpp"
#include "compile/builder.hpp"
#include "compile/java_classes.hpp"
#include "compile/plain_build.hpp"
#include "source/declared_names.hpp"
#include "source/file_kinds.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::compile {
namespace {

using Languages = std::vector<source::Language>;

std::vector<std::string> names_in(const source::Sources& sources) {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : sources.files) names.push_back(name);
  return names;
}

bool is_library(const fs::path& name) {
  return has(std::vector<fs::path>{".jar", ".a", ".o", ".so"}, name.extension());
}

// The declared names decide, because they are what the compiler will see. Where they are all
// headers, the key of `submit` decides, and then the teacher's sources.
const source::Language* language_of_declared(const std::vector<std::string>& names,
                                             const std::string& key, const Assembly& assembly,
                                             Builder& builder) {
  const Languages& languages = builder.toolchains().languages();
  if (const auto* const named = source::language_named(languages, key)) return named;
  std::vector<std::string> telling = names;
  if (const auto* const paths = for_language(assembly.options.provide, key)) {
    std::ranges::copy(names_in(builder.teacher_files().provided(*paths)),
                      std::back_inserter(telling));
  }
  for (const std::string& name : telling) {
    const source::Sources one{.files = {{name, ""}}, .main = name};
    const auto* const language =
        source::recognise(one, languages, assembly.options.languages).language;
    if (language != nullptr) return language;
    if (!source::is_c_header(names.front())) break;
  }
  return source::is_c_header(names.front()) ? source::language_named(languages, "cpp") : nullptr;
}

// The entry of `submit` that is meant for these files.
DeclaredNames::const_iterator declared_for(const Assembly& assembly, const Languages& languages) {
  const DeclaredNames& submit = assembly.options.submit;
  if (assembly.language != nullptr && submit.contains(assembly.language->name)) {
    return submit.find(assembly.language->name);
  }
  if (submit.contains(kAnyLanguage)) return submit.find(kAnyLanguage);
  return std::ranges::find_if(submit, [&](const auto& entry) {
    const auto matches = source::match_declared(names_in(assembly.own), entry.second, languages);
    return !matches[source::leading_name(entry.second)].empty();
  });
}

void refuse_as_undeclared(Assembly& assembly) {
  std::vector<std::string> choices;
  for (const auto& [key, names] : assembly.options.submit) choices.push_back(join(names, " and "));
  assembly.refusal = "this problem wants " + join(choices, ", or ");
}

// The other files move with the first declared one, so that they stay beside it.
void rename_files(const std::map<std::string, std::string>& renamed, const std::string& first,
                  Assembly& assembly) {
  const fs::path from = fs::path(first).parent_path();
  const fs::path to = fs::path(renamed.at(first)).parent_path();
  const bool is_in_place = first == renamed.at(first);
  const auto new_name = [&](const std::string& name) -> std::string {
    if (renamed.contains(name)) return renamed.at(name);
    if (is_in_place || (!from.empty() && !is_within(name, from))) return name;
    return to / (from.empty() ? fs::path(name) : fs::path(name).lexically_relative(from));
  };
  source::Sources moved;
  for (const auto& [name, declared] : renamed) moved.files[declared] = assembly.own.files.at(name);
  for (const auto& [name, bytes] : assembly.own.files) moved.files.emplace(new_name(name), bytes);
  moved.main = new_name(assembly.own.main.empty() ? first : assembly.own.main);
  for (const std::string& name : assembly.own.compiled_with) {
    moved.compiled_with.push_back(new_name(name));
  }
  for (const auto& [name, declared] : renamed) {
    if (declared != moved.main && !has(moved.compiled_with, declared)) {
      moved.compiled_with.push_back(declared);
    }
    if (fs::path(name).filename() == fs::path(declared).filename()) continue;
    assembly.notes.push_back(fmt::format("'{}' was used as {}", excerpt(name, 120), declared));
  }
  assembly.own = std::move(moved);
}

void give_declared_names(const std::vector<std::string>& declared, const Languages& languages,
                         Assembly& assembly) {
  std::vector<std::string> files = names_in(assembly.own);
  // A copy of the teacher's file is never the student's work, unless there is nothing else.
  source::keep_if_any(files, [&](const std::string& name) {
    const std::string plain = fs::path(name).filename();
    return !assembly.provided.files.contains(plain) || has(declared, plain);
  });
  auto matches = source::match_declared(files, declared, languages);
  const bool is_one_odd_file = files.size() == 1 && declared.size() == 1 &&
                               source::language_of_file(languages, files[0]) == nullptr &&
                               !source::foreign_kind_of(assembly.own.files.at(files[0]));
  if (is_one_odd_file) matches = {{0}};
  std::map<std::string, std::string> renamed;
  for (std::size_t i = 0; i < declared.size(); ++i) {
    source::keep_if_any(matches[i],
                        [&](std::size_t file) { return files[file] == assembly.own.main; });
    if (matches[i].size() == 1) {
      renamed[files[matches[i][0]]] = declared[i];
    } else if (!matches[i].empty()) {
      assembly.refusal =
          fmt::format("several files could be {}. Submit only one of them", declared[i]);
      return;
    } else if (renamed.empty() || !assembly.provided.files.contains(declared[i])) {
      assembly.refusal = fmt::format("the file {} is missing", declared[i]);
      return;
    }
  }
  rename_files(renamed, files[matches[0][0]], assembly);
  // The teacher may provide a whole project, with an empty version of the student's file in it.
  for (const auto& [name, given] : renamed) assembly.provided.files.erase(given);
}

// Without `submit`, the teacher's files still show some of the names that they need.
void give_wanted_names(const source::ProvidedNeeds& needs, const Languages& languages,
                       Assembly& assembly) {
  std::vector<std::string> files = names_in(assembly.own);
  std::erase_if(files, [&](const fs::path& name) {
    return needs.files.contains(name.filename().native()) ||
           assembly.provided.files.contains(name.filename());
  });
  std::vector<std::string> wanted;
  for (const std::string& name : needs.files) {
    if (!assembly.own.files.contains(name) && source::is_code_of(*assembly.language, name))
      wanted.push_back(name);
  }
  const auto matches = source::match_declared(files, wanted, languages);
  std::map<std::string, std::string> renamed;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (matches[i].size() != 1) continue;
    const std::string& file = files[matches[i][0]];
    if (assembly.own.files.size() == 1 ||
        source::fit_of(file, wanted[i], languages) > source::NameFit::kind)
      renamed[file] = wanted[i];
  }
  if (!renamed.empty()) rename_files(renamed, renamed.begin()->first, assembly);
}

// The student's files may lie a few folders deeper or higher than the teacher's.
void drop_copies_of_provided(Assembly& assembly, const std::vector<std::string>& declared) {
  source::Sources& own = assembly.own;
  std::erase_if(own.files, [&](const auto& file) {
    if (has(declared, file.first)) return false;
    // Only source is graded, and make would take an old object file for a new one.
    if (is_library(file.first) || file.second.starts_with("\177ELF")) return true;
    const std::string plain = fs::path(file.first).filename();
    return std::ranges::any_of(assembly.provided.files, [&](const auto& given) {
      if (source::is_makefile(plain) && source::is_makefile(given.first)) return true;
      return given.first == file.first ||
             (fs::path(given.first).filename() == plain && plain != "__init__.py");
    });
  });
  std::erase_if(own.compiled_with, [&](const auto& name) { return !own.files.contains(name); });
  if (!own.files.contains(own.main)) own.main.clear();
}

void take_teachers_side(Builder& builder, Assembly& assembly) {
  const source::Language* const language = assembly.language;
  const std::string key = language != nullptr ? language->name : kAnyLanguage;
  if (const auto* const rule = for_language(assembly.options.rules, key)) assembly.rule = *rule;
  const auto* const paths = for_language(assembly.options.provide, key);
  if (paths == nullptr) return;
  const bool is_java = language != nullptr && language->family == source::Family::java;
  for (const auto& [name, bytes] : builder.teacher_files().provided(*paths).files) {
    const bool is_class = is_java && name.ends_with(".java");
    assembly.provided.files[is_class ? name_for_javac(name, bytes) : name] = bytes;
  }
}

std::string why_too_large(const source::Sources& sources, double most_kib) {
  double kib = 0;
  for (const auto& [name, bytes] : sources.files) kib += static_cast<double>(bytes.size()) / 1024;
  if (most_kib == 0 || kib <= most_kib) return "";
  return fmt::format("the source is larger than the limit of {} KiB", format_number(most_kib));
}

// A program in another form would get around the rule.
std::string why_rule_cannot_apply(const Assembly& assembly) {
  if (assembly.language == nullptr) {
    const bool is_bound = assembly.rule != BuildRule{} || !assembly.options.needs_program;
    return is_bound ? "this problem wants source code in a known language" : "";
  }
  if (assembly.rule.make.empty() || source::is_c_or_cpp(assembly.language->family)) return "";
  return "this problem is built with make, and wants C or C++";
}

}  // namespace

Assembly assemble(Builder& builder, const source::Sources& sources, const BuildOptions& options) {
  Assembly assembly{.options = options, .submitted = sources, .own = sources};
  if (source::is_executable(sources)) {
    if (const auto* const rule = for_language(options.rules, kAnyLanguage)) assembly.rule = *rule;
    assembly.refusal = why_rule_cannot_apply(assembly);
    if (!options.submit.empty()) refuse_as_undeclared(assembly);
    return assembly;
  }
  const Languages& languages = builder.toolchains().languages();
  const source::Recognised found = source::recognise(sources, languages, options.languages);
  assembly.language = found.language;
  assembly.refusal = why_too_large(sources, options.limits.source_kib);
  if (!assembly.refusal.empty()) return assembly;

  std::vector<std::string> declared;
  if (const auto entry = declared_for(assembly, languages);
      entry != assembly.options.submit.end()) {
    declared = entry->second;
    assembly.language = language_of_declared(declared, entry->first, assembly, builder);
  } else if (!options.submit.empty()) {
    refuse_as_undeclared(assembly);
    return assembly;
  } else if (found.language != nullptr && !options.allows(found.language->name)) {
    const auto* const other = other_c_language(sources, found, options, languages);
    if (other != nullptr) assembly.language = other;
  }
  take_teachers_side(builder, assembly);
  assembly.refusal = why_rule_cannot_apply(assembly);
  if (!assembly.is_joint() || !assembly.refusal.empty()) return assembly;
  if (!options.allows(assembly.language->name)) {
    assembly.refusal = language_refusal(assembly.language->name, options).message;
    return assembly;
  }
  if (declared.empty()) {
    give_wanted_names(builder.teacher_files().needs(options, languages), languages, assembly);
  } else {
    give_declared_names(declared, languages, assembly);
  }
  drop_copies_of_provided(assembly, declared);
  assembly.provided.main = driver_of(assembly, languages);
  return assembly;
}

Assembly with_driver(Assembly assembly, const source::Sources& more) {
  source::Sources& provided = assembly.provided;
  const auto is_makefile = [](const auto& file) { return source::is_makefile(file.first); };
  std::erase_if(provided.files, is_makefile);
  std::erase_if(assembly.own.files, is_makefile);
  assembly.rule.make.clear();
  assembly.rule.main.clear();
  // The old driver stays, because the tests may use its other functions.
  if (source::is_c_or_cpp(assembly.language->family)) set_main_aside(provided);
  for (const auto& [name, bytes] : more.files) provided.files[name] = bytes;
  provided.main = more.main;
  const auto* const declared = for_language(assembly.options.submit, assembly.language->name);
  drop_copies_of_provided(assembly, declared != nullptr ? *declared : std::vector<std::string>{});
  return assembly;
}

Build unbuilt(const Assembly& assembly) {
  const source::Language& language = *assembly.language;
  return {.program = Program{.key = assembly.own.hash(),
                             .time_factor = language.time_factor,
                             .memory_allowance_mib = language.memory_allowance_mib},
          .language = language.name,
          .notes = assembly.notes};
}

void add_data_files(const Assembly& assembly, Program& program) {
  if (assembly.provided.files.empty()) return;
  program.key = Key().add(program.key).add(assembly.provided.hash()).hex();
  for (const auto& [name, bytes] : assembly.provided.files) {
    const bool is_code = assembly.language != nullptr &&
                         (has(assembly.language->extensions, fs::path(name).extension().native()) ||
                          is_library(name));
    if (!is_code) program.files[name] = Content::of_text(bytes);
  }
}

}  // namespace gauntlet::compile
