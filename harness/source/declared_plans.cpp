// The programs among a student's files, where the problem declares the names that they should have.
#include <algorithm>

#include "source/declared_names.hpp"
#include "source/programs.hpp"
#include "source/provided.hpp"
#include "support/text.hpp"

namespace gauntlet::source {

FileIndexes Programs::starts_under(const std::vector<std::vector<std::string>>& declared) const {
  std::vector<std::string> names;
  for (const FileNode& file : files_) names.push_back(file.given.name);
  FileIndexes leading;
  FileIndexes parts;
  for (const std::vector<std::string>& list : declared) {
    const std::size_t lead = leading_name(list);
    const std::vector<FileIndexes> matches = match_declared(names, list, *languages_);
    if (matches[lead].empty()) continue;
    for (std::size_t file = 0; file < files_.size(); ++file) {
      const NameFit fit = fit_of(names[file], list[lead], *languages_);
      const auto fits_better = [&](const std::string& other) {
        return fit_of(names[file], other, *languages_) > std::max(fit, NameFit::kind);
      };
      if (std::ranges::any_of(list, fits_better)) {
        parts.push_back(file);
      } else if (fit >= NameFit::part || (matches[lead] == FileIndexes{file})) {
        leading.push_back(file);
      }
    }
  }
  FileIndexes starts = starts_;
  std::erase_if(starts, [&](std::size_t file) { return has(parts, file) || has(leading, file); });
  for (const std::size_t file : leading) {
    if (!has(starts, file)) starts.push_back(file);
  }
  std::ranges::sort(starts);
  return starts;
}

// `start` takes the leading name, and the files nearest to it take the others.
std::vector<Plan> Programs::declared_plans(std::size_t start, const ProvidedNeeds& provided) const {
  const FileNode& main = files_[start];
  const auto list = std::ranges::max_element(provided.declared, {}, [&](const auto& names) {
    return std::pair(fit_of(main.given.name, names[leading_name(names)], *languages_),
                     main.name.extension() == fs::path(names[leading_name(names)]).extension());
  });
  if (list == provided.declared.end()) return {};
  const std::size_t lead = leading_name(*list);
  if (fit_of(main.given.name, (*list)[lead], *languages_) == NameFit::none) return {};

  FileIndexes near;
  std::vector<std::string> names;
  for (std::size_t file = 0; file < files_.size(); ++file) {
    const bool gives_way = files_[file].is_set_aside_from(main) ||
                           !successors_of(file, provided).empty() ||
                           (files_[file].language != nullptr &&
                            is_copy_of_provided(files_[file].given.content, provided) &&
                            !is_declared_name(files_[file].given.name, {*list}, *languages_));
    if (file != start && gives_way) continue;
    near.push_back(file);
    names.push_back(file == start ? (*list)[lead] : files_[file].given.name);
  }
  FileIndexes declared = {start};
  std::vector<FileIndexes> matches = match_declared(names, *list, *languages_);
  matches.erase(matches.begin() + static_cast<std::ptrdiff_t>(lead));
  for (FileIndexes& found : matches) {
    keep_if_any(found, [&](std::size_t i) {
      return files_[near[i]].name.parent_path() == main.name.parent_path();
    });
    // Of b.c and b-1.c, or of two others that fit alike, the other is tried as a stand-in.
    if (!found.empty()) declared.push_back(near[found.back()]);
  }

  const auto is_replaced = [&](std::size_t file) {
    return !has(declared, file) && is_declared_name(files_[file].given.name, {*list}, *languages_);
  };
  std::vector<Plan> plans;
  const auto add = [&](FileIndexes code) {
    std::erase_if(code, is_replaced);
    Plan plan = plan_with(start, std::move(code), false);
    // Nothing has read a header that only the teacher's files include, so its needs are unknown.
    for (const std::size_t file : main.is_source ? FileIndexes{} : near) {
      if (is_c_header(files_[file].name)) plan.others.push_back(file);
    }
    if (!has(plans, plan)) plans.push_back(std::move(plan));
  };
  if (!provided.only_tests) add(needed_by(declared, Need::named));
  add(needed_by(declared, Need::likely));
  if (main.is_source && !is_interpreted(*main.language)) {
    for (const std::size_t file : loose_sources(start, true)) {
      if (!has(declared, file) && !is_replaced(file)) declared.push_back(file);
    }
    add(needed_by(declared, Need::named));
  }
  return plans;
}

}  // namespace gauntlet::source
