// Tells a student's work from the files that they were given, and from their own tests.
#include <algorithm>

#include "source/declared_names.hpp"
#include "source/file_kinds.hpp"
#include "source/programs.hpp"
#include "source/provided.hpp"

namespace gauntlet::source {
namespace {

// Whether `work` has at least half of the functions and classes that the starter has.
bool fills_in(const FileNode& work, const FileNode& starter) {
  const Words& wanted = starter.outline.defined;
  const auto is_there = [&](const std::string& name) {
    return work.outline.defined.contains(name);
  };
  // Such a starter is an empty main function, or an empty file.
  if (wanted.empty()) return work.outline.start != Start::none && work.outline.reads_input;
  return 2 * static_cast<std::size_t>(std::ranges::count_if(wanted, is_there)) >= wanted.size();
}

}  // namespace

bool Programs::serves_driver(std::size_t file, const ProvidedNeeds& provided) const {
  return std::ranges::any_of(files_[file].outline.defined, [&](const std::string& name) {
    return name != "main(" && provided.words.contains(name);
  });
}

FileIndexes Programs::successors_of(std::size_t file, const ProvidedNeeds& provided) const {
  const auto is_untouched = [&](const FileNode& node) {
    return provided.starters.contains(squeezed_text(node.given.content));
  };
  const FileNode& starter = files_[file];
  const bool is_code = starter.is_source || is_c_header(starter.name);
  if (provided.starters.empty() || !is_code || !is_untouched(starter)) return {};
  const std::string name =
      without_copy_number(starter.name.stem()) + starter.name.extension().native();
  // A starter may need no change, as when it only calls what the student has written.
  const bool calls_work = std::ranges::any_of(needed_by({file}, Need::likely), [&](std::size_t i) {
    return files_[i].is_source && !is_untouched(files_[i]) &&
           !is_copy_of_provided(files_[i].given.content, provided);
  });
  FileIndexes named;
  FileIndexes alike;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const FileNode& work = files_[i];
    const NameFit fit = fit_of(work.given.name, name, *languages_);
    if (fit == NameFit::none || is_untouched(work)) continue;
    const bool is_something_else =
        work.is_test || is_declared_name(work.given.name, provided.declared, *languages_) ||
        is_copy_of_provided(work.given.content, provided);
    if (fit >= NameFit::copy) {
      named.push_back(i);
    } else if (!calls_work && !is_something_else && fills_in(work, starter)) {
      (fit == NameFit::part ? named : alike).push_back(i);
    }
  }
  return named.empty() ? alike : named;
}

}  // namespace gauntlet::source
