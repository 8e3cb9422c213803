#include "compile/assembly/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "compile/assembly/drivers.hpp"
#include "compile/assembly/teacher_rule.hpp"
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

// The declared names decide, because they are what the compiler will see. Where they are all
// headers, the key of `submit` decides, and then the teacher's sources.
const source::Language* language_of_declared(const std::vector<std::string>& names,
                                             const std::string& key, const Assembly& assembly,
                                             Builder& builder) {
  const Languages& languages = builder.toolchains().languages();
  if (const auto* const named = source::language_named(languages, key)) return named;
  const std::string& leading = names[source::leading_name(names)];
  const auto language_of = [&](const std::string& name) {
    const source::Sources one{.files = {{name, ""}}, .main = name};
    return source::recognise(one, languages, assembly.options.languages).language;
  };
  if (!source::is_c_header(leading)) return language_of(leading);
  const source::Language* const c = source::language_named(languages, "c");
  std::vector<fs::path> paths = assembly.options.tests;
  for (const auto& [language, some] : assembly.options.provide) {
    paths.insert(paths.end(), some.begin(), some.end());
  }
  std::vector<std::string> sources = names_in(builder.teacher_files().provided(paths));
  std::erase_if(sources, [](const std::string& name) {
    return !source::is_c_family_file(name) || source::is_c_header(name);
  });
  const auto is_c = [&](const std::string& name) { return language_of(name) == c; };
  const bool wants_c = !sources.empty() && std::ranges::all_of(sources, is_c);
  return wants_c ? c : source::language_named(languages, "cpp");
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

std::string forwarding_to(const fs::path& header) {
  return fmt::format("#include \"{}\"\n", header.filename().native());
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
    const std::string unit = new_name(name);
    if (unit != moved.main && !has(moved.compiled_with, unit)) moved.compiled_with.push_back(unit);
  }
  for (const auto& [name, declared] : renamed) {
    if (declared != moved.main && !has(moved.compiled_with, declared)) {
      moved.compiled_with.push_back(declared);
    }
    if (fs::path(name).filename() == fs::path(declared).filename()) continue;
    assembly.notes.push_back(fmt::format("'{}' was used as {}", excerpt(name, 120), declared));
    // The student's other files still include a header by its old name.
    const std::string old = fs::path(name).filename();
    if (source::is_c_header(declared) && moved.mentions("\"" + old + "\"")) {
      moved.files.emplace(fs::path(declared).replace_filename(old), forwarding_to(declared));
    }
  }
  assembly.own = std::move(moved);
}

// The provided file of which the student's has the name, but for its folder or a copy's number.
// Windows finds a file of C in any letter case.
std::optional<std::string> provided_twin_of(const fs::path& name, const Assembly& assembly) {
  const auto plain = [](const fs::path& path, const std::string& stem) {
    const std::string text = stem + path.extension().native();
    return source::is_c_family_file(path) ? lowercase(text) : text;
  };
  const std::vector<std::string> forms = {plain(name, name.stem()),
                                          plain(name, source::without_copy_number(name.stem()))};
  for (const auto& [given, bytes] : assembly.provided.files) {
    const bool has_its_name = has(forms, plain(given, fs::path(given).stem()));
    if (given == name || (has_its_name && name.filename() != "__init__.py")) return given;
  }
  return std::nullopt;
}

// Whether the file can have the declared name, and fits none of the others better.
bool is_meant_as(const std::string& file, const std::string& name, const Assembly& assembly,
                 const Languages& languages) {
  const source::NameFit fit = source::fit_of(file, name, languages);
  const auto fits_better = [&](const std::string& other) {
    return source::fit_of(file, other, languages) > fit;
  };
  const auto is_better = [&](const auto& other) {
    return source::fit_of(other.first, name, languages) > std::max(fit, source::NameFit::part);
  };
  const bool may_be_another = fit == source::NameFit::kind && assembly.declared.size() > 1;
  return fit != source::NameFit::none && !may_be_another &&
         std::ranges::none_of(assembly.declared, fits_better) &&
         std::ranges::none_of(assembly.own.files, is_better);
}

void give_declared_names(const Languages& languages, Assembly& assembly) {
  const std::vector<std::string>& declared = assembly.declared;
  std::vector<std::string> files = names_in(assembly.own);
  // A copy of the teacher's file is never the student's work, unless there is nothing else.
  source::keep_if_any(files, [&](const std::string& name) {
    return !provided_twin_of(name, assembly) ||
           source::is_declared_name(name, {declared}, languages);
  });
  const std::size_t lead = source::leading_name(declared);
  // The file that was chosen to run keeps its place, though a helper's name may fit better.
  std::vector<std::string> names = files;
  if (is_meant_as(assembly.own.main, declared[lead], assembly, languages)) {
    std::ranges::replace(names, assembly.own.main, declared[lead]);
  }
  auto matches = source::match_declared(names, declared, languages);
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
    } else if (i == lead || !assembly.provided.files.contains(declared[i])) {
      assembly.refusal = fmt::format("the file {} is missing", declared[i]);
      return;
    }
  }
  rename_files(renamed, files[matches[lead][0]], assembly);
  // The teacher may provide a whole project, with an empty version of the student's file in it.
  for (const auto& [name, given] : renamed) {
    assembly.provided.files.erase(given);
    assembly.provided.files.erase(fs::path(given).filename());
  }
}

// Without `submit`, the teacher's files still show some of the names that they need.
void give_wanted_names(const source::ProvidedNeeds& needs, const Languages& languages,
                       Assembly& assembly) {
  std::vector<std::string> files = names_in(assembly.own);
  std::erase_if(files, [&](const fs::path& name) {
    return needs.files.contains(name.filename().native()) || provided_twin_of(name, assembly);
  });
  std::vector<std::string> wanted;
  for (const std::string& name : needs.files) {
    const auto has_it = [&](const auto& file) { return fs::path(file.first).filename() == name; };
    if (std::ranges::none_of(assembly.own.files, has_it) &&
        source::is_code_of(*assembly.language, name)) {
      wanted.push_back(name);
    }
  }
  const auto matches = source::match_declared(files, wanted, languages);
  std::map<std::string, std::string> renamed;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (matches[i].size() != 1) continue;
    const std::string& file = files[matches[i][0]];
    if (assembly.own.files.size() == 1 ||
        source::fit_of(file, wanted[i], languages) > source::NameFit::kind) {
      renamed[file] = wanted[i];
    }
  }
  if (!renamed.empty()) rename_files(renamed, renamed.begin()->first, assembly);
}

// Only source is graded. The others would be built in its place, or would give make more rules.
bool is_ready_made(const fs::path& name, const std::string& bytes) {
  return is_library(name) || bytes.starts_with("\177ELF") ||
         has(std::vector<fs::path>{".class", ".gch", ".d"}, name.extension());
}

void drop_copies_of_provided(Assembly& assembly) {
  source::Sources& own = assembly.own;
  const bool has_own_makefile = holds_makefile(assembly.provided);
  std::map<std::string, std::string> kept;
  for (auto& [name, bytes] : own.files) {
    const std::optional<std::string> twin = provided_twin_of(name, assembly);
    // In Python, util.py and shapes/util.py are two modules.
    const bool is_another_module = twin && name.ends_with(".py") &&
                                   assembly.provided.files.at(*twin) != bytes &&
                                   fs::path(name).parent_path() != fs::path(*twin).parent_path();
    const bool gives_way =
        (twin && !is_another_module) || (has_own_makefile && source::is_makefile(name));
    if (assembly.provided.files.contains(name)) continue;
    if (has(assembly.declared, name) || (!gives_way && !is_ready_made(name, bytes))) {
      kept[name] = std::move(bytes);
    } else if (twin && source::is_c_header(name) &&
               fs::path(*twin).filename() != fs::path(name).filename()) {
      kept[name] = forwarding_to(*twin);
    }
  }
  own.files = std::move(kept);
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

// A program in another form would get around the teacher's rule.
std::string why_rule_cannot_apply(const Assembly& assembly, Builder& builder) {
  const BuildOptions& options = assembly.options;
  if (assembly.language != nullptr) {
    const bool needs_make = !assembly.rule.make.empty() || holds_makefile(assembly.provided);
    const bool has_its_own = options.provide.contains(assembly.language->name);
    if (!needs_make || has_its_own || source::is_c_or_cpp(assembly.language->family)) return "";
    return "this problem is built with make, and wants C or C++";
  }
  const auto has_makefile = [&](const auto& entry) {
    return holds_makefile(builder.teacher_files().provided(entry.second));
  };
  const bool is_bound =
      !options.rules.empty() || std::ranges::any_of(options.provide, has_makefile);
  const char* const kind = source::is_executable(assembly.own) ? "executable" : "script";
  if (options.needs_program && (!is_bound || has(options.languages, kind))) return "";
  return "this problem wants source code in a known language";
}

Assembly assemble_executable(Builder& builder, Assembly assembly) {
  assembly.refusal = why_rule_cannot_apply(assembly, builder);
  if (!assembly.options.submit.empty()) refuse_as_undeclared(assembly);
  return assembly;
}

Assembly assemble_by_rules(Builder& builder, const source::Sources& sources,
                           const BuildOptions& options) {
  Assembly assembly{.options = options, .submitted = sources, .own = sources};
  if (source::is_executable(sources)) return assemble_executable(builder, std::move(assembly));
  const Languages& languages = builder.toolchains().languages();
  const source::Recognised found = source::recognise(sources, languages, options.languages);
  assembly.language = found.language;
  assembly.refusal = why_too_large(sources, options.limits.source_kib);
  if (!assembly.refusal.empty()) return assembly;

  if (const auto entry = declared_for(assembly, languages);
      entry != assembly.options.submit.end()) {
    assembly.declared = entry->second;
    assembly.language = language_of_declared(entry->second, entry->first, assembly, builder);
  } else if (!options.submit.empty()) {
    refuse_as_undeclared(assembly);
    return assembly;
  } else if (found.language != nullptr && !options.allows(found.language->name)) {
    const auto* const other = other_c_language(sources, found, options, languages);
    if (other != nullptr) assembly.language = other;
  }
  take_teachers_side(builder, assembly);
  assembly.refusal = why_rule_cannot_apply(assembly, builder);
  if (!assembly.is_joint() || !assembly.refusal.empty()) return assembly;
  if (!options.allows(assembly.language->name)) {
    assembly.refusal = language_refusal(assembly.language->name, options).message;
    return assembly;
  }
  if (assembly.declared.empty()) {
    give_wanted_names(builder.teacher_files().needs(options, languages), languages, assembly);
  } else {
    give_declared_names(languages, assembly);
  }
  if (!assembly.refusal.empty()) return assembly;
  drop_copies_of_provided(assembly);
  assembly.provided.main = driver_of(assembly, languages);
  return assembly;
}

}  // namespace

Assembly assemble(Builder& builder, const source::Sources& sources, const BuildOptions& options) {
  Assembly assembly = assemble_by_rules(builder, sources, options);
  if (assembly.refusal.empty() || !options.trusted || !options.needs_program) return assembly;
  // A reference that only writes answers may be a whole program of another kind than students send.
  const Languages& languages = builder.toolchains().languages();
  const source::Language* const language =
      source::is_executable(sources) ? nullptr : source::recognise(sources, languages, {}).language;
  const bool is_like_a_submission = language != nullptr && !assembly.declared.empty() &&
                                    assembly.language != nullptr &&
                                    joins(language->family, assembly.language->family);
  if (is_like_a_submission || (sources.main.empty() && language == nullptr)) return assembly;
  return {.options = {.trusted = true}, .submitted = sources, .language = language, .own = sources};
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
  assembly.is_for_tests = true;
  drop_copies_of_provided(assembly);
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
  program.key = Key()
                    .add(program.key)
                    .add(assembly.provided.hash())
                    .add_all(names_in(assembly.provided))
                    .hex();
  const source::Language* const language = assembly.language;
  for (const auto& [name, bytes] : assembly.provided.files) {
    const bool is_c_source = source::is_c_family_file(name) && !source::is_c_header(name);
    const bool is_code =
        language != nullptr && (has(language->extensions, fs::path(name).extension().native()) ||
                                (is_c_source && source::is_c_or_cpp(language->family)) ||
                                (is_library(name) && !source::is_interpreted(*language)));
    if (!is_code) program.files[name] = Content::of_text(bytes);
  }
}

}  // namespace gauntlet::compile
