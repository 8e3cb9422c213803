#include "grading/enrolment/teams.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "grading/enrolment/attempt_order.hpp"
#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// A text that is equal for the members of a team, and empty for a student without work.
std::string team_key_of(const ClassMember& member, const Upload& attempt) {
  if (attempt.files.empty()) return "";
  // Moodle gives each member a copy of the team's files, named like "Team 1-Ann Lee".
  for (const std::string& group : member.entry.groups) {
    if (attempt.origin.lms != "moodle" || fold_to_letters(group).empty()) continue;
    const std::string named = fold_to_letters(group + member.entry.name);
    if (fold_to_letters(member.labels.front()) == named) return "group " + group;
  }
  return "file " + attempt.files.front().path.native();
}

}  // namespace

void name_teams(std::vector<ClassMember>& members) {
  std::map<std::string, Student*> firsts;
  for (ClassMember& member : members) {
    const std::string key =
        member.attempts.empty() ? "" : team_key_of(member, member.attempts.back());
    if (key.empty()) continue;
    const auto [first, is_new] = firsts.try_emplace(key, &member.student);
    if (!is_new) member.student.team = first->second->team = first->second->id;
  }
}

void doubt_split_teams(std::vector<ClassMember>& members) {
  const auto is_from_lms = [](const Upload& attempt) { return !attempt.origin.lms.empty(); };
  std::map<std::string, std::vector<ClassMember*>> teams;
  for (ClassMember& member : members) {
    const auto shared = std::ranges::find_if(member.attempts, is_from_lms);
    if (shared != member.attempts.end()) teams[team_key_of(member, *shared)].push_back(&member);
  }
  teams.erase("");
  for (const auto& [key, team] : teams) {
    std::vector<std::string> senders;
    for (const ClassMember* member : team) {
      if (has_several_downloads(member->attempts) &&
          !std::ranges::all_of(member->attempts, is_from_lms)) {
        senders.push_back(member->student.id);
      }
    }
    if (senders.empty() || senders.size() == team.size()) continue;
    for (ClassMember* member : team) {
      unsettle(
          member->student,
          {.text = "In their team, only " + join(senders, " and ") + " sent work outside the LMS",
           .remedy = "If it is the team's, copy it under the name of each member. If not, add "
                     "an override."});
    }
  }
}

}  // namespace gauntlet::grading
