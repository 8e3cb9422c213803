#include "grading/enrolment/teams.hpp"

#include <map>

#include "support/encoding/unicode.hpp"

namespace gauntlet::grading {
namespace {

// A text that is equal for the members of a team, and empty for a student without work.
std::string team_key_of(const ClassMember& member, const std::string& layout) {
  if (member.attempts.empty() || member.attempts.back().files.empty()) return "";
  // Moodle gives each member a copy of the team's files, named like "Team 1-Ann Lee".
  for (const std::string& group : member.entry.groups) {
    if (layout != "moodle" || fold_to_letters(group).empty()) continue;
    const std::string named = fold_to_letters(group + member.entry.name);
    if (fold_to_letters(member.labels.back()) == named) return "group " + group;
  }
  return "file " + member.attempts.back().files.front().path.native();
}

}  // namespace

void name_teams(std::vector<ClassMember>& members, const std::string& layout) {
  std::map<std::string, Student*> firsts;
  for (ClassMember& member : members) {
    const std::string key = team_key_of(member, layout);
    if (key.empty()) continue;
    const auto [first, is_new] = firsts.try_emplace(key, &member.student);
    if (!is_new) member.student.team = first->second->team = first->second->id;
  }
}

}  // namespace gauntlet::grading
