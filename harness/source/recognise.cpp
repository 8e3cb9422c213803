#include "source/recognise.hpp"

#include <algorithm>

#include "support/installation.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

std::vector<std::string> interpreter_of(std::string_view bytes) {
  bytes = without_bom(bytes);
  if (!bytes.starts_with("#!")) return {};
  std::vector<std::string> words = split_words(bytes.substr(2, bytes.find_first_of("\r\n") - 2));
  if (!words.empty() && fs::path(words.front()).filename() == "env") {
    words.erase(words.begin(), std::find_if(words.begin() + 1, words.end(), [](const auto& word) {
                  return !word.starts_with('-');
                }));
  }
  return words;
}

// The word size and the processor, from an ELF header.
std::string machine_of(std::string_view elf) {
  return elf.size() < 20 ? "" : std::string{elf[4], elf[18], elf[19]};
}

Recognised recognise_file(const std::string& name, const std::string& bytes,
                          const std::vector<Language>& languages,
                          const std::vector<std::string>& preferred) {
  Recognised found{.main = name, .interpreter = interpreter_of(bytes)};
  std::string command =
      found.interpreter.empty() ? "" : fs::path(found.interpreter.front()).filename();
  command.erase(command.find_last_not_of("0123456789.") + 1);
  const Language* const usual = language_of_file(languages, name);
  // The #! line counts most, then the extension in its exact letter case, then the preference.
  const auto fit = [&](const Language& language) {
    const std::string extension = fs::path(name).extension();
    const bool by_line = has(language.interpreters, command);
    const bool by_name = has(
        language.extensions,
        usual != nullptr && has(usual->extensions, extension) ? extension : lowercase(extension));
    return (by_line || by_name ? 2 : 0) + (by_line ? 2 : 0) +
           (has(preferred, language.name) ? 1 : 0);
  };
  const auto best = std::ranges::max_element(languages, {}, fit);
  if (fit(*best) > 1) found.language = &*best;

  if (found.language != nullptr) {
    found.kind = Recognised::Kind::source;
  } else if (!found.interpreter.empty()) {
    found.kind = Recognised::Kind::script;
  } else {
    found.why_unknown = "'" + name +
                        "' is not an executable, a script with a #! line, or a source file with a "
                        "known extension";
  }
  return found;
}

}  // namespace

bool is_executable(const Sources& sources) {
  return sources.files.size() == 1 && sources.files.begin()->second.starts_with("\177ELF");
}

bool runs_on_this_machine(std::string_view executable) {
  return machine_of(executable) == machine_of(read_file_start(own_executable(), 20));
}

Recognised recognise(const Sources& sources, const std::vector<Language>& languages,
                     const std::vector<std::string>& preferred) {
  Recognised found{.why_unknown = "the folder holds no source file"};
  std::vector<std::string> units = sources.compiled_with;
  if (!sources.main.empty()) units.insert(units.begin(), sources.main);
  if (units.empty() && sources.files.size() == 1) units = {sources.files.begin()->first};
  if (!units.empty())
    found = recognise_file(units.front(), sources.files.at(units.front()), languages, preferred);
  found.units = std::move(units);
  return found;
}

}  // namespace gauntlet::source
