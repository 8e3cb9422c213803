#include "grading/enrolment/known_students.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/enrolment/owners.hpp"
#include "grading/intake/words.hpp"
#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

People people_under(const std::map<std::string, People>& lookup,
                    const std::vector<std::string>& keys) {
  People people;
  for (const std::string& key : keys) {
    const auto found = key.empty() ? lookup.end() : lookup.find(key);
    if (found != lookup.end()) people.insert(found->second.begin(), found->second.end());
  }
  return people;
}

// "Rin Alder" and "rin_alder" give one key, but the ids "1-11" and "11-1" do not.
std::string name_key(const std::string& text) {
  return std::ranges::any_of(text, is_digit) ? fold(text) : fold_to_letters(text);
}

// "Rin Alder" gives the keys "rinalder" and "alderrin".
std::vector<std::string> turned_keys(const std::string& name) {
  std::vector<std::string> keys = {name_key(name)};
  for (std::size_t cut = 0; cut < name.size(); ++cut) {
    if (contains(" _-.", name.substr(cut, 1))) {
      keys.push_back(name_key(name.substr(cut) + name.substr(0, cut)));
    }
  }
  return keys;
}

std::string account_key(const std::string& lms, const std::string& lms_id,
                        const std::string& label) {
  return lms + "/" + (lms_id.empty() ? label : lms_id);
}

std::string lms_that_named(const Submission& submission) {
  return submission.attempts.front().origin.lms;
}

}  // namespace

Roster roster_of_labels(std::span<const ClassMember> members) {
  Roster roster;
  for (const ClassMember& member : members) {
    roster.entries.push_back({.id = member.student.id, .name = member.student.name});
  }
  return roster;
}

KnownStudents::KnownStudents(std::span<const ClassMember> members, const Download& download)
    : roster_(roster_of_labels(members)), index_(roster_, download) {
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Student& student = members[i].student;
    const RosterEntry& entry = members[i].entry;
    const std::string& lms = members[i].attempts.front().origin.lms;
    by_label_[student.id].insert(i);
    by_key_[name_key(student.id)].insert(i);
    for (const std::string& id : entry.other_ids) by_key_[name_key(id)].insert(i);
    if (lms.empty()) continue;
    by_account_[account_key(lms, entry.lms_id, student.id)].insert(i);
    // This is the id that a namesake has in the gradebook.
    if (!entry.lms_id.empty()) by_key_[name_key(student.id + "_" + entry.lms_id)].insert(i);
    for (const std::string& name : {student.id, student.name}) {
      for (const std::string& key : turned_keys(name)) by_turned_name_[key].insert(i);
    }
  }
  for (const Submission& one : download.submissions) {
    in_download_.merge(
        people_under(by_account_, {account_key(lms_that_named(one), one.lms_id, one.label)}));
  }
}

Identification KnownStudents::find(const Submission& submission) const {
  const std::string lms = lms_that_named(submission);
  if (!lms.empty()) return find_account(submission, lms);
  People people = people_under(by_label_, {submission.label});
  // Only among plain names does the exact spelling tell Ann from ann.
  if (people.size() != 1 || has_lms_names()) {
    people.merge(people_under(by_key_, {name_key(submission.label)}));
    people.merge(people_under(by_turned_name_, turned_keys(submission.label)));
  }
  if (people.empty()) return {index_.identify(submission).people};
  return {people, people.size() == 1 ? Fit::sure : Fit::ambiguous};
}

// Another account with the same name is a namesake's if this download has both. Otherwise the
// download may be from another assignment or LMS, which numbers the same student anew.
Identification KnownStudents::find_account(const Submission& submission,
                                           const std::string& lms) const {
  const People same =
      people_under(by_account_, {account_key(lms, submission.lms_id, submission.label)});
  if (same.size() == 1) return {same, Fit::sure};
  People alike = people_under(by_turned_name_, turned_keys(submission.label));
  std::erase_if(alike, [&](std::size_t person) { return in_download_.contains(person); });
  return {alike};
}

void doubt_newcomer(const Submission& submission, const People& people,
                    std::vector<ClassMember>& members) {
  const std::string remedy =
      submission.from_lms
          ? "Pass a roster, or add an override."
          : "Pass a roster. Or name that work exactly as the gradebook names its student.";
  for (const std::size_t person : people) {
    unsettle(
        members[person].student,
        {.text = fmt::format("'{}' may be theirs, but was graded apart", full_label(submission)),
         .remedy = remedy});
  }
  unsettle(members.back().student,
           {.text = "Graded apart, but may be a student who has another name in another download",
            .remedy = remedy});
}

// For example, ann_prod.c has the problem's name cut short, so it becomes a student "ann_prod"
// beside "ann". But ann_lee_rooks.c is likely Ann Lee's.
void doubt_split_students(const Download& download, const std::vector<std::size_t>& members,
                          Enrolled& enrolled) {
  const std::vector<Submission>& all = download.submissions;
  std::map<std::string, std::size_t> index_of;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!all[i].from_lms) index_of[fold(all[i].label)] = i;
  }
  for (const auto& [label, longer] : index_of) {
    for (const Word& word : words_of(label)) {
      const auto start = index_of.find(label.substr(0, word.end));
      if (start == index_of.end() || !contains(" -_.(", label.substr(word.end, 1)) ||
          word.end == label.size()) {
        continue;
      }
      const Submission& shorter = all[start->second];
      const std::string rest = label.substr(word.end);
      const Notice notice{.text = fmt::format("'{}' and '{}' were taken for two submissions",
                                              shorter.label, all[longer].label),
                          .remedy =
                              "If they are one student's, move the files into one folder. "
                              "If not, pass a roster."};
      if (without_filler(words_of(rest)).empty() || contains(rest, "(") ||
          (shorter.names_problem && !all[longer].names_problem)) {
        unsettle(enrolled.members[members[start->second]].student, notice);
        unsettle(enrolled.members[members[longer]].student, notice);
      } else if (download.layout == "flat") {
        enrolled.notices.push_back(notice);
      }
    }
  }
}

}  // namespace gauntlet::grading
