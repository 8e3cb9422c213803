#include "source/language.hpp"

#include <algorithm>
#include <functional>

#include "embedded/languages.yaml.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::source {
namespace {

using Texts = std::vector<std::string>;

void read_language(const Setting& entry, Language& language, Diagnostics& faults) {
  Texts keys;
  const auto key = [&](const char* name, auto& field, auto read) {
    keys.emplace_back(name);
    if (const Setting* const value = entry.find(name)) {
      faults.attempt([&] { field = std::invoke(read, *value); });
    }
  };
  // A command is one line to split into words, or a list of them.
  const auto command = [](const Setting& value) {
    return value.is_scalar() ? split_words(value.text()) : value.texts();
  };
  const auto extensions = [](const Setting& value) {
    Texts dotted;
    for (const std::string& one : value.texts()) {
      dotted.push_back(one.starts_with('.') ? one : "." + one);
    }
    return dotted;
  };
  // A header that was precompiled for another command may not suit this one.
  if (entry.find("compile") != nullptr) language.precompile.clear();
  // Other commands may do what a runtime that stays up does not.
  for (const char* changed : {"tool", "compile", "run"}) {
    if (entry.find(changed) != nullptr) language.runtime = Runtime::none;
  }
  key("title", language.title, &Setting::text);
  key("family", language.family, &Setting::named<Family>);
  key("extensions", language.extensions, extensions);
  key("headers", language.headers, extensions);
  key("file_name", language.file_name, &Setting::text);
  key("interpreters", language.interpreters, &Setting::texts);
  key("tool", language.tool, &Setting::texts);
  key("version", language.version, command);
  key("locate", language.locate, command);
  key("located", language.located, &Setting::text);
  key("package", language.package, &Setting::text);
  key("readable", language.readable, &Setting::texts);
  key("compile", language.compile, command);
  key("precompile", language.precompile, command);
  key("kit_flags", language.kit_flags, command);
  key("static_flags", language.static_flags, command);
  key("static_needs", language.static_needs, &Setting::texts);
  key("keep_sources", language.keep_sources, &Setting::flag);
  key("run", language.run, command);
  key("environment", language.environment, &Setting::texts);
  key("time_factor", language.time_factor, &Setting::positive_number);
  key("memory_allowance", language.memory_allowance_mib,
      [](const Setting& value) { return static_cast<double>(value.integer(0, 1 << 20)); });
  key("needs_processes", language.needs_processes, &Setting::flag);
  key("out_of_memory", language.out_of_memory, &Setting::texts);
  key("hello", language.hello, &Setting::text);
  key("runtime", language.runtime, &Setting::named<Runtime>);
  faults.attempt([&] { entry.allow_only(keys); });
  if (language.extensions.empty() || language.tool.empty() || language.run.empty()) {
    entry.fail("a language needs 'extensions', 'tool' and 'run'", "Add those that are missing.");
  }
}

// Adds the new languages of a table to `languages`, and changes the given keys of the known ones.
void extend_languages(const Setting& table, std::vector<Language>& languages) {
  table.allow_only({"format", "languages"});
  table.at("format").choice({"gauntlet-languages/1"});
  Diagnostics faults;
  // New languages go first, so that they win an extension from a built-in one.
  std::vector<Language> added;
  for (const Setting& entry : table.at("languages").entries()) {
    const std::string name = lowercase(entry.key());
    const auto known =
        std::ranges::find_if(languages, [&](const Language& other) { return other.name == name; });
    Language& language = known != languages.end()
                             ? *known
                             : added.emplace_back(Language{.name = name, .title = entry.key()});
    faults.attempt([&] { read_language(entry, language, faults); });
  }
  faults.throw_if_any();
  languages.insert(languages.begin(), added.begin(), added.end());
}

const std::vector<Language>& built_in_languages() {
  static const std::vector<Language> table = [] {
    std::vector<Language> languages;
    extend_languages(Setting::parse(embedded::languages_yaml, "built-in languages"), languages);
    return languages;
  }();
  return table;
}

}  // namespace

std::optional<Family> family_named(std::string_view name) {
  const std::vector<std::string> names = names_of(Family{});
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Family>(found - names.begin());
}

Syntax syntax_of(Family family) {
  if (family == Family::pascal) return Syntax::pascal;
  if (is_c_or_cpp(family)) return Syntax::c;
  return family == Family::python ? Syntax::python : Syntax::java;
}

fs::path user_language_file() {
  if (const auto chosen = environment_variable("GAUNTLET_LANGUAGES")) return *chosen;
  const std::string settings =
      environment_variable("XDG_CONFIG_HOME")
          .value_or(environment_variable("HOME").value_or("") + "/.config");
  return settings + "/gauntlet/languages.yaml";
}

std::vector<Language> load_languages() {
  std::vector<Language> languages = built_in_languages();
  const fs::path own = user_language_file();
  if (::access(own.c_str(), F_OK) == 0 || environment_variable("GAUNTLET_LANGUAGES")) {
    extend_languages(Setting::load(own), languages);
  }
  return languages;
}

const Language* language_of_file(const std::vector<Language>& languages, const fs::path& name) {
  const std::string exact = name.extension();
  for (const std::string& extension : {exact, lowercase(exact)}) {
    for (const Language& language : languages) {
      if (has(language.extensions, extension)) return &language;
    }
  }
  return nullptr;
}

const Language* language_named(const std::vector<Language>& languages, std::string_view name) {
  const auto found = std::ranges::find_if(languages, [&](const Language& language) {
    return has(Texts{language.name, lowercase(replace_all(language.title, " ", ""))},
               lowercase(name));
  });
  return found == languages.end() ? nullptr : &*found;
}

std::vector<std::string> source_extensions(const std::vector<Language>& languages) {
  Texts extensions;
  for (const Language& language : languages) {
    for (const std::string& one : language.extensions) extensions.push_back(lowercase(one));
  }
  return extensions;
}

bool is_c_header(const fs::path& name) {
  const std::string extension = lowercase(name.extension().native());
  return std::ranges::any_of(built_in_languages(), [&](const Language& language) {
    return has(language.headers, extension);
  });
}

bool is_c_family_file(const fs::path& name) {
  const Language* const language = language_of_file(built_in_languages(), name);
  return language != nullptr ? is_c_or_cpp(language->family) : is_c_header(name);
}

bool is_code_of(const Language& language, const fs::path& name) {
  const std::string extension = lowercase(name.extension().native());
  return has(language.extensions, extension) || has(language.headers, extension) ||
         (is_c_or_cpp(language.family) && is_c_family_file(name));
}

}  // namespace gauntlet::source
