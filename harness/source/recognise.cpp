#include "source/recognise.hpp"

#include <algorithm>
#include <utility>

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

// The #! line counts most, then the extension in its exact letter case, and then the preference.
const Language* best_language(const fs::path& name, const std::vector<std::string>& interpreter,
                              const std::vector<Language>& languages,
                              const std::vector<std::string>& preferred) {
  std::string command = interpreter.empty() ? "" : fs::path(interpreter.front()).filename();
  command.erase(command.find_last_not_of("0123456789.") + 1);
  const std::string extension = name.extension();
  const auto fit = [&](const Language& language) {
    int strength = has(language.extensions, lowercase(extension)) ? 1 : 0;
    if (has(language.extensions, extension)) strength = 2;
    if (has(language.interpreters, command)) strength = 3;
    return std::pair(strength, has(preferred, language.name));
  };
  const auto best = std::ranges::max_element(languages, {}, fit);
  return fit(*best).first > 0 ? &*best : nullptr;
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
  Recognised found{.units = sources.compiled_with};
  if (!sources.main.empty()) found.units.insert(found.units.begin(), sources.main);
  if (found.units.empty() && sources.files.size() == 1) {
    found.units = {sources.files.begin()->first};
  }
  if (found.units.empty()) return found;
  found.main = found.units.front();
  found.interpreter = interpreter_of(sources.files.at(found.main));
  found.language = best_language(found.main, found.interpreter, languages, preferred);
  return found;
}

}  // namespace gauntlet::source
