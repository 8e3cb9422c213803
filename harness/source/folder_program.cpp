#include "source/folder_program.hpp"

#include <algorithm>
#include <utility>

#include "source/declared_names.hpp"
#include "source/file_kinds.hpp"
#include "source/litter.hpp"
#include "source/provided.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

Programs programs_of(const Sources& folder, const std::vector<Language>& languages) {
  std::vector<NamedContent> files;
  for (const auto& [name, bytes] : folder.files) files.push_back({name, Content::of_text(bytes)});
  return find_programs(std::move(files), languages);
}

// Keeps the starts of one language, and of those the one that is called main. In C and C++ that
// name shows nothing, because an IDE gives it to the empty program of every new project.
void keep_likeliest(FileIndexes& starts, const Programs& programs,
                    const std::vector<Language>& languages,
                    const std::vector<std::string>& preferred) {
  keep_if_any(starts, [&](std::size_t i) {
    return programs[i].is_source && has(preferred, programs[i].language->name);
  });
  for (const Language& language : languages) {
    keep_if_any(starts, [&](std::size_t i) { return programs[i].language == &language; });
  }
  keep_if_any(starts, [&](std::size_t i) {
    return !programs[i].links_by(Linking::includes) && is_called_main(programs[i].name);
  });
}

// Leaves out the copies of the teacher's files, and the starters that the student has gone on from.
void keep_own_work(FileIndexes& starts, const Programs& programs, const ProvidedNeeds& provided) {
  keep_if_any(starts, [&](std::size_t i) {
    return !is_copy_of_provided(programs[i].given.content, provided);
  });
  FileIndexes work;
  for (const std::size_t start : starts) {
    const FileIndexes successors = programs.successors_of(start, provided);
    for (const std::size_t file : successors.empty() ? FileIndexes{start} : successors) {
      if (!has(work, file)) work.push_back(file);
    }
  }
  starts = std::move(work);
}

// The starts whose names fit a leading name of `submit` best.
FileIndexes declared_starts(const Programs& programs, const ProvidedNeeds& provided,
                            const std::vector<Language>& languages) {
  const auto best_fit = [&](std::size_t file) {
    NameFit best = NameFit::none;
    for (const std::vector<std::string>& names : provided.declared) {
      best =
          std::max(best, fit_of(programs[file].given.name, names[leading_name(names)], languages));
    }
    return best;
  };
  FileIndexes starts = programs.starts_under(provided.declared);
  std::erase_if(starts, [&](std::size_t i) { return best_fit(i) == NameFit::none; });
  keep_own_work(starts, programs, provided);
  keep_if_any(starts, [&](std::size_t i) { return best_fit(i) > NameFit::kind; });
  keep_if_any(starts, [&](std::size_t i) { return !is_marked_as_outdated(programs[i].name); });
  keep_if_any(starts, [&](std::size_t i) { return !programs[i].is_test; });
  keep_if_any(starts, [&](std::size_t i) { return best_fit(i) >= NameFit::copy; });
  keep_if_any(starts, [&](std::size_t i) { return best_fit(i) == NameFit::exact; });
  keep_if_any(starts, [&](std::size_t i) { return programs.serves_driver(i, provided); });
  return starts;
}

}  // namespace

Sources program_in_folder(const Sources& folder, const std::vector<Language>& languages,
                          const std::vector<std::string>& preferred, const PlanRules& rules) {
  Sources work = folder;
  std::erase_if(work.files, [](const auto& file) { return is_within_litter(file.first); });
  const Programs programs = programs_of(work, languages);
  FileIndexes starts = declared_starts(programs, rules.provided, languages);
  if (starts.empty()) {
    starts = programs.starts();
    keep_own_work(starts, programs, rules.provided);
    starts = programs.whole_programs(starts);
    keep_likeliest(starts, programs, languages, preferred);
  }
  if (starts.empty()) return folder;

  const auto is_copy = [&](std::size_t i) {
    return programs.code_hash(i) == programs.code_hash(starts.front());
  };
  keep_if_any(starts, [&](std::size_t i) { return programs.makefile_of(i).has_value(); });
  std::optional<Sources> program;
  if (std::all_of(starts.begin() + 1, starts.end(), is_copy)) {
    program = programs.read(programs.choose_plan(starts.front(), rules));
  }
  if (!program && !rules.provided.declared.empty()) {
    // Of several files that fit alike none may be chosen, and a starter least of all.
    for (std::size_t i = 0, count = work.files.size(); i < count; ++i) {
      if (!programs.successors_of(i, rules.provided).empty()) {
        work.files.erase(programs[i].given.name);
      }
    }
    return work;
  }
  return program ? std::move(*program) : as_one_program(std::move(work), languages, preferred);
}

Sources as_one_program(Sources folder, const std::vector<Language>& languages,
                       const std::vector<std::string>& preferred) {
  const Programs programs = programs_of(folder, languages);
  FileIndexes starts = programs.starts();
  keep_likeliest(starts, programs, languages, preferred);
  // A teacher's driver may be named like a test, and must never give way to a student's main.
  if (std::ranges::none_of(starts, [&](std::size_t i) { return programs.is_test_driver(i); }) ||
      programs[starts.front()].links_by(Linking::imports)) {
    starts = programs.whole_programs(starts);
  }
  if (starts.empty()) return folder;

  const FileNode& first = programs[starts.front()];
  FileIndexes code = starts;
  FileIndexes included;
  for (std::size_t i = 0; i < folder.files.size(); ++i) {
    const FileNode& file = programs[i];
    std::ranges::copy(file.includes, std::back_inserter(included));
    const bool joins =
        first.is_source && !first.links_by(Linking::imports) &&
        (file.can_join(first) || (file.is_source && file.language == first.language));
    if (joins && !has(code, i) && !file.outline.words.contains("junit")) code.push_back(i);
  }
  keep_if_any(code, [&](std::size_t i) { return !has(included, i); });
  folder.main = starts.size() == 1 ? programs[code.front()].given.name : "";
  folder.compiled_with.clear();
  for (const std::size_t i : code) {
    folder.compiled_with.push_back(programs[i].given.name);
  }
  std::erase(folder.compiled_with, folder.main);
  return folder;
}

}  // namespace gauntlet::source
