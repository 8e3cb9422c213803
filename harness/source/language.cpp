#include "source/language.hpp"

#include <algorithm>
#include <map>

#include "embedded/languages.yaml.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::source {
namespace {

using Texts = std::vector<std::string>;
using FieldReader = void (*)(const Setting&, Language&);

template <std::string Language::* field>
void read_text(const Setting& value, Language& language) {
  language.*field = value.text();
}

template <Texts Language::* field>
void read_list(const Setting& value, Language& language) {
  language.*field = value.texts();
}

// A command is one line to split into words, or a list of them.
template <Texts Language::* field>
void read_command(const Setting& value, Language& language) {
  language.*field = value.is_scalar() ? split_words(value.text()) : value.texts();
}

template <bool Language::* field>
void read_flag(const Setting& value, Language& language) {
  language.*field = value.flag();
}

template <Texts Language::* field>
void read_extensions(const Setting& value, Language& language) {
  language.*field = value.texts();
  for (std::string& extension : language.*field) {
    if (!extension.starts_with('.')) extension.insert(0, ".");
  }
}

const std::map<std::string, FieldReader>& language_fields() {
  static const std::map<std::string, FieldReader> fields = {
      {"title", read_text<&Language::title>},
      {"family",
       [](const Setting& value, Language& language) { language.family = value.named<Family>(); }},
      {"extensions", read_extensions<&Language::extensions>},
      {"headers", read_extensions<&Language::headers>},
      {"file_name", read_text<&Language::file_name>},
      {"interpreters", read_list<&Language::interpreters>},
      {"tool", read_list<&Language::tool>},
      {"version", read_command<&Language::version>},
      {"locate", read_command<&Language::locate>},
      {"located", read_text<&Language::located>},
      {"package", read_text<&Language::package>},
      {"readable", read_list<&Language::readable>},
      {"compile", read_command<&Language::compile>},
      {"precompile", read_command<&Language::precompile>},
      {"kit_flags", read_command<&Language::kit_flags>},
      {"static_flags", read_command<&Language::static_flags>},
      {"static_needs", read_list<&Language::static_needs>},
      {"keep_sources", read_flag<&Language::keep_sources>},
      {"run", read_command<&Language::run>},
      {"environment", read_list<&Language::environment>},
      {"time_factor", [](const Setting& value,
                         Language& language) { language.time_factor = value.positive_number(); }},
      {"memory_allowance",
       [](const Setting& value, Language& language) {
         language.memory_allowance_mib = static_cast<double>(value.integer(0, 1 << 20));
       }},
      {"needs_processes", read_flag<&Language::needs_processes>},
      {"out_of_memory", read_list<&Language::out_of_memory>},
      {"hello", read_text<&Language::hello>},
  };
  return fields;
}

void read_language(const Setting& entry, Language& language, Diagnostics& faults) {
  Texts keys;
  for (const auto& [key, read] : language_fields()) keys.push_back(key);
  faults.attempt([&] { entry.allow_only(keys); });
  // A header that was precompiled for another command may not suit this one.
  if (entry.find("compile") != nullptr) language.precompile.clear();
  for (const Setting& value : entry.entries()) {
    const auto field = language_fields().find(value.key());
    if (field != language_fields().end()) faults.attempt([&] { field->second(value, language); });
  }
  if (language.extensions.empty() || language.tool.empty() || language.run.empty()) {
    entry.fail("a language needs 'extensions', 'tool' and 'run'", "Add those that are missing.");
  }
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

Syntax syntax_of(Family family) {
  if (is_c_or_cpp(family)) return Syntax::c;
  return family == Family::python ? Syntax::python : Syntax::java;
}

void extend_languages(const Setting& table, std::vector<Language>& languages) {
  table.allow_only({"format", "languages"});
  table.at("format").choice({"gauntlet-languages/1"});
  Diagnostics faults;
  // New languages go first, so that they win an extension from a built-in one.
  std::vector<Language> added;
  for (const Setting& entry : table.at("languages").entries()) {
    const std::string name = lowercase(entry.key());
    const auto known = std::find_if(languages.begin(), languages.end(),
                                    [&](const Language& other) { return other.name == name; });
    Language& language = known != languages.end()
                             ? *known
                             : added.emplace_back(Language{.name = name, .title = entry.key()});
    faults.attempt([&] { read_language(entry, language, faults); });
  }
  faults.throw_if_any();
  languages.insert(languages.begin(), added.begin(), added.end());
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
