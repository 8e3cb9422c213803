#include "source/recognise.hpp"

#include <algorithm>

#include "support/installation.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

using Candidates = std::vector<const Language*>;

const Language* first_with(const Candidates& languages, std::vector<std::string> Language::* field,
                           const std::string& value) {
  const auto found =
      std::find_if(languages.begin(), languages.end(),
                   [&](const Language* language) { return has(language->*field, value); });
  return found == languages.end() ? nullptr : *found;
}

const Language* language_of_file(const Candidates& languages, const fs::path& name) {
  const std::string extension = name.extension();
  const Language* exact = first_with(languages, &Language::extensions, extension);
  return exact != nullptr ? exact
                          : first_with(languages, &Language::extensions, lowercase(extension));
}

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
                          const Candidates& languages) {
  Recognised found{.main = name, .interpreter = interpreter_of(bytes), .units = {name}};
  if (!found.interpreter.empty()) {
    std::string command = fs::path(found.interpreter.front()).filename();
    command.erase(command.find_last_not_of("0123456789.") + 1);
    found.language = first_with(languages, &Language::interpreters, command);
  }
  if (found.language == nullptr) found.language = language_of_file(languages, name);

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

Recognised recognise_folder(const Sources& sources, const Candidates& languages) {
  Recognised found{.kind = Recognised::Kind::source};
  for (const Language* language : languages) {
    for (const auto& [name, bytes] : sources.files) {
      if (language_of_file(languages, name) == language) found.units.push_back(name);
    }
    found.language = language;
    if (!found.units.empty()) break;
  }
  if (found.units.empty()) return {.why_unknown = "the folder holds no source file"};
  const auto main = std::find_if(found.units.begin(), found.units.end(), [](const fs::path& name) {
    return lowercase(name.stem().string()) == "main" || name.stem() == "__main__";
  });
  found.main = main == found.units.end() ? found.units.front() : *main;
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
  Candidates candidates;
  for (const Language& language : languages) candidates.push_back(&language);
  std::stable_partition(candidates.begin(), candidates.end(),
                        [&](const Language* language) { return has(preferred, language->name); });
  if (!sources.main.empty()) {
    Recognised found = recognise_file(sources.main, sources.files.at(sources.main), candidates);
    found.units.insert(found.units.end(), sources.compiled_with.begin(),
                       sources.compiled_with.end());
    return found;
  }
  if (sources.files.size() != 1) return recognise_folder(sources, candidates);
  return recognise_file(sources.files.begin()->first, sources.files.begin()->second, candidates);
}

}  // namespace gauntlet::source
