#include "grading/enrolment/feedback_names.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "grading/lms/lms.hpp"

namespace gauntlet::grading {
namespace {

// Names the pages after what the students handed in. `has_numbers` says that the roster is from the
// same LMS. An identity may then have given a student work from an account that is not theirs.
void name_after_uploads(Enrolled& enrolled, const std::string& lms, bool has_numbers) {
  for (ClassMember& member : enrolled.members) {
    const Origin* latest = nullptr;
    for (const Upload& upload : member.attempts) {
      const Origin& origin = upload.origin;
      const bool is_theirs = !has_numbers || enrolled.has_teams || origin.lms_id.empty() ||
                             origin.lms_id == member.entry.lms_id;
      if (origin.lms != lms || !is_theirs) continue;
      if (latest == nullptr || origin.serial > latest->serial) latest = &origin;
    }
    if (latest != nullptr) member.student.feedback_name = latest->feedback_name;
  }
}

// Names the other pages after the roster's numbers. With teams, the LMS reads a number as a team's.
// So this needs a download that shows a student's own number, if there is a download from the LMS.
void name_after_roster(Enrolled& enrolled, const Lms& lms) {
  std::set<std::string> in_downloads;
  bool has_own_number = false;
  for (const ClassMember& member : enrolled.members) {
    for (const Upload& upload : member.attempts) {
      if (upload.origin.lms != lms.name) continue;
      in_downloads.insert(upload.origin.lms_id);
      has_own_number |= member.student.sheet_row && upload.origin.lms_id == member.entry.lms_id;
    }
  }
  if (enrolled.has_teams || (!in_downloads.empty() && !has_own_number)) return;
  for (ClassMember& member : enrolled.members) {
    Student& student = member.student;
    if (student.sheet_row && student.feedback_name.empty() &&
        !in_downloads.contains(member.entry.lms_id)) {
      student.feedback_name = lms.feedback_name_of(student.name, member.entry.lms_id);
    }
  }
}

}  // namespace

std::string name_feedback(Enrolled& enrolled, const Roster* roster) {
  const std::string listed_by = roster != nullptr && roster->sheet ? roster->sheet->lms : "";
  std::vector<std::string> names = {listed_by};
  for (const Lms& lms : lms_table()) names.push_back(lms.name);
  for (const std::string& name : names) {
    const Lms& lms = find_lms(name);
    if (lms.feedback_advice.empty()) continue;
    name_after_uploads(enrolled, name, name == listed_by);
    if (name == listed_by && lms.feedback_name_of != nullptr) name_after_roster(enrolled, lms);
    const auto is_named = [](const ClassMember& one) { return !one.student.feedback_name.empty(); };
    if (std::ranges::any_of(enrolled.members, is_named)) return name;
  }
  return "";
}

}  // namespace gauntlet::grading
