#include "grading/enrolment/member.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "grading/student_notices.hpp"
#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {

ClassMember member_of(const Submission& submission) {
  return {.student = {.id = submission.label, .name = submission.name},
          .entry = {.other_ids = submission.ids, .lms_id = submission.lms_id},
          .labels = {submission.label},
          .attempts = submission.attempts,
          .unread_times = submission.unread_times};
}

void give_to(ClassMember& member, const Submission& submission, const std::string& download) {
  member.labels.push_back(submission.label);
  member.unread_times.insert(member.unread_times.end(), submission.unread_times.begin(),
                             submission.unread_times.end());
  std::vector<Upload>& attempts = member.attempts;
  const auto first = std::ranges::count_if(
      attempts, [&](const Upload& other) { return other.origin.download != download; });
  const bool is_second = first < std::ssize(attempts);
  for (const Upload& attempt : submission.attempts) {
    const auto same =
        std::ranges::find(attempts.begin() + first, attempts.end(), attempt.time, &Upload::time);
    Upload& joined = same != attempts.end() ? *same : attempts.emplace_back();
    joined.time = attempt.time;
    joined.marked_late = joined.marked_late || attempt.marked_late;
    if (joined.origin.lms.empty()) joined.origin = attempt.origin;
    joined.origin.download = download;
    joined.refused.insert(joined.refused.end(), attempt.refused.begin(), attempt.refused.end());
    for (SubmittedFile file : attempt.files) {
      if (file.name.empty() && is_second) file.name = submission.label;
      joined.files.push_back(std::move(file));
    }
  }
  const std::span own(attempts.begin() + first, attempts.end());
  std::ranges::stable_sort(own, {}, &Upload::time);
  if (own.empty() || own.front().time || !own.back().time) return;
  unsettle(member.student,
           {.text = "Some of their work has a time and some has none, so its order is not known",
            .remedy = "Keep only the submission that counts, or add an override."});
}

void drop_repeats(ClassMember& member) {
  for (std::vector<std::string>* texts : {&member.labels, &member.unread_times}) {
    for (std::string& text : std::exchange(*texts, {})) {
      if (!has(*texts, text)) texts->push_back(std::move(text));
    }
  }
  for (Notice& notice : std::exchange(member.student.notices, {})) {
    add_notice(member.student, std::move(notice));
  }
}

void unsettle(Student& student, Notice notice) {
  student.unsettled = true;
  notice.holds_back = true;
  student.notices.push_back(std::move(notice));
}

namespace {

// Folds a name, and turns "Lee, Ann" into "ann lee".
std::string index_key(const std::string& text) {
  const std::vector<std::string> parts = split(fold(text), ',');
  if (parts.size() != 2) return fold(text);
  return std::string(trim(parts[1])) + " " + std::string(trim(parts[0]));
}

}  // namespace

MemberIndex::MemberIndex(const std::vector<ClassMember>& members) {
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Student& student = members[i].student;
    const RosterEntry& entry = members[i].entry;
    by_id_[student.id] = i;
    std::set<std::string> names = {index_key(student.id), index_key(student.name),
                                   index_key(entry.lms_id)};
    for (const std::string& id : entry.other_ids) names.insert(index_key(id));
    for (const std::string& label : members[i].labels) names.insert(index_key(label));
    for (const std::string& name : names) by_other_[name].push_back(i);
  }
  by_other_.erase("");
}

std::vector<std::size_t> MemberIndex::find(const std::string& text) const {
  if (const auto found = by_id_.find(text); found != by_id_.end()) return {found->second};
  const auto found = by_other_.find(index_key(text));
  return found == by_other_.end() ? std::vector<std::size_t>{} : found->second;
}

}  // namespace gauntlet::grading
