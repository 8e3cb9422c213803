#include "similarity/works.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gauntlet::similarity {

std::vector<Work> works_in(const Report& report, const ClassRecord& course, std::size_t problem) {
  std::vector<Work> works;
  std::map<std::pair<std::string, std::string>, std::size_t> of_teams;
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    const Student& student = course.students[i];
    const Result& result = results_of(report, course, i)[problem];
    if (result.source_hash.empty()) continue;
    std::size_t index = works.size();
    if (!student.team.empty()) {
      index = of_teams.try_emplace({student.team, result.source_hash}, index).first->second;
    }
    if (index == works.size()) {
      works.push_back(
          {.team = student.team, .language = result.language, .source_hash = result.source_hash});
    }
    works[index].authors.push_back({student.id, student.name, student.folder});
  }
  return works;
}

bool repeats_the_course(const Work& present, const Work& earlier) {
  const auto was_there = [&](const Author& now) {
    return std::ranges::any_of(earlier.authors, [&](const Author& then) {
      return now.id == then.id && (now.name == then.name || now.name.empty() || then.name.empty());
    });
  };
  return !earlier.earlier_class.empty() && std::ranges::any_of(present.authors, was_there);
}

std::vector<std::vector<std::size_t>> identical_among(const std::vector<Work>& works) {
  std::vector<std::vector<std::size_t>> sets;
  std::map<std::string, std::size_t> by_hash;
  for (std::size_t i = 0; i < works.size(); ++i) {
    if (!works[i].earlier_class.empty()) continue;
    const auto [known, is_new] = by_hash.try_emplace(works[i].source_hash, sets.size());
    if (is_new) sets.emplace_back();
    sets[known->second].push_back(i);
  }
  std::erase_if(sets, [](const auto& set) { return set.size() < 2; });
  return sets;
}

}  // namespace gauntlet::similarity
