#include "grading/enrolment/enrol.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "grading/enrolment/identify.hpp"
#include "support/encoding/unicode.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

std::string identity_remedy(const Submission& submission) {
  return fmt::format("Add \"{}\": \"THEIR ID\" to 'identities' in the assignment.",
                     full_label(submission));
}

ClassMember member_of(const Submission& submission) {
  return {.student = {.id = submission.label, .name = submission.name},
          .entry = {.other_ids = submission.ids, .lms_id = submission.lms_id},
          .labels = {submission.label},
          .attempts = submission.attempts};
}

// Adds a submission to a student's attempts. Submissions without times cannot be put in order, so
// their files become one attempt.
void give_to(ClassMember& member, const Submission& submission) {
  member.labels.push_back(submission.label);
  for (const Upload& attempt : submission.attempts) {
    const auto same = std::ranges::find_if(
        member.attempts, [&](const Upload& other) { return other.time == attempt.time; });
    Upload& joined = same != member.attempts.end() ? *same : member.attempts.emplace_back();
    joined.time = attempt.time;
    joined.marked_late = joined.marked_late || attempt.marked_late;
    joined.refused.insert(joined.refused.end(), attempt.refused.begin(), attempt.refused.end());
    for (SubmittedFile file : attempt.files) {
      if (file.name.empty() && member.labels.size() > 1) file.name = submission.label;
      joined.files.push_back(std::move(file));
    }
  }
  std::ranges::stable_sort(member.attempts,
                           [](const Upload& a, const Upload& b) { return a.time < b.time; });
}

// Marks a partial match as doubtful if that student also has a sure one. If Ann has her own
// submission, then "ann-lee" is probably somebody else's.
void doubt_rivals(std::vector<Identification>& found) {
  std::set<std::size_t> with_their_own;
  for (const Identification& who : found) {
    if (!who.is_partial && !who.is_doubtful && who.people.size() == 1) {
      with_their_own.insert(*who.people.begin());
    }
  }
  for (Identification& who : found) {
    if (who.is_partial && with_their_own.contains(*who.people.begin())) who.is_doubtful = true;
  }
}

// Gives each submission to the students that it is from. A submission whose owner is in doubt is
// never given to anyone: it gets a row of its own, and each possible owner gets a notice.
class Enrolment {
 public:
  Enrolment(const Download& download, const Roster& roster) : download_(download), roster_(roster) {
    for (const RosterEntry& entry : roster.entries) {
      members_.push_back(
          {.student = {.id = entry.id, .name = entry.name, .sheet_row = entry.sheet_row},
           .entry = entry});
    }
  }

  std::vector<ClassMember> run(const std::map<std::string, std::string>& identities) {
    const RosterIndex index(roster_, download_);
    std::vector<Identification> found;
    std::map<std::size_t, std::set<std::string>> accounts_of;
    for (const Submission& submission : download_.submissions) {
      auto told = identities.find(full_label(submission));
      if (told == identities.end()) told = identities.find(submission.label);
      found.push_back(told == identities.end() ? index.identify(submission)
                                               : as_told(index, told->second));
      if (submission.from_lms && !found.back().is_team && !found.back().is_doubtful &&
          found.back().people.size() == 1) {
        accounts_of[*found.back().people.begin()].insert(full_label(submission));
      }
    }
    doubt_rivals(found);
    for (std::size_t i = 0; i < found.size(); ++i) {
      const Identification& who = found[i];
      // Two accounts of the LMS are two people, even if the roster has only one of that name.
      const bool sure = who.is_team || (!who.is_doubtful && who.people.size() == 1 &&
                                        accounts_of[*who.people.begin()].size() <= 1);
      sure ? assign(download_.submissions[i], who) : set_apart(download_.submissions[i], who);
    }
    return std::move(members_);
  }

 private:
  Identification as_told(const RosterIndex& index, const std::string& student) const {
    Identification who{.people = index.named(student), .is_team = true};
    if (who.people.size() == 1) return who;
    throw InputError(roster_.file,
                     fmt::format("has {} called '{}', whom 'identities' names",
                                 plural(who.people.size(), "student"), excerpt(student, 60)),
                     "Use the id that the student has in this roster.");
  }

  void assign(const Submission& submission, const Identification& who) {
    for (const std::size_t person : who.people) {
      ClassMember& member = members_[person];
      give_to(member, submission);
      if (who.by_number_alone) {
        member.student.notices.push_back(
            {.text = fmt::format("'{}' has their number but not their name", submission.label),
             .remedy = "If it is a team's work, give the other members overrides."});
      }
      if (!who.is_partial) continue;
      member.student.notices.push_back(
          {.text = fmt::format("'{}' was taken for theirs by a part of its name", submission.label),
           .remedy = "Check that it is. " + identity_remedy(submission)});
    }
  }

  void set_apart(const Submission& submission, const Identification& who) {
    std::vector<std::string> candidates;
    for (const std::size_t person : who.people) {
      candidates.push_back(members_[person].student.id);
      members_[person].student.notices.push_back(
          {.text = fmt::format("'{}' may be theirs, but was graded apart", full_label(submission)),
           .remedy = identity_remedy(submission)});
      members_[person].student.unsettled = true;
    }
    ClassMember& apart = members_.emplace_back(member_of(submission));
    apart.student.notices.push_back(
        {.text = candidates.empty() ? "Not on the roster, and graded all the same"
                                    : "Graded apart, but may be " + join(candidates, " or "),
         .remedy = identity_remedy(submission)});
  }

  const Download& download_;
  const Roster& roster_;
  std::vector<ClassMember> members_;
};

// Adds the LMS's number to ids that several students share. The roster's own ids never change.
void make_ids_unique(std::vector<ClassMember>& members, std::size_t listed) {
  std::map<std::string, std::size_t> uses;
  for (const ClassMember& member : members) ++uses[member.student.id];
  for (std::size_t i = listed; i < members.size(); ++i) {
    std::string& id = members[i].student.id;
    if (uses[id] == 1) continue;
    const std::string& lms_id = members[i].entry.lms_id;
    const std::string base = id + "_" + (lms_id.empty() ? "1" : lms_id);
    id = base;
    for (int n = 2; !uses.emplace(id, 1).second; ++n) id = fmt::format("{}_{}", base, n);
  }
}

}  // namespace

std::string full_label(const Submission& submission) {
  return submission.lms_id.empty() ? submission.label : submission.label + "_" + submission.lms_id;
}

std::vector<ClassMember> enrol(const Download& download, const Roster* roster,
                               const std::map<std::string, std::string>& identities) {
  std::vector<ClassMember> members;
  if (roster != nullptr) {
    members = Enrolment(download, *roster).run(identities);
  } else {
    for (const Submission& submission : download.submissions) {
      members.push_back(member_of(submission));
    }
  }
  make_ids_unique(members, roster != nullptr ? roster->entries.size() : 0);
  return members;
}

MemberIndex::MemberIndex(const std::vector<ClassMember>& members) {
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Student& student = members[i].student;
    const RosterEntry& entry = members[i].entry;
    by_id_[student.id] = i;
    std::set<std::string> names = {fold(student.id), fold(student.name), fold(entry.lms_id)};
    for (const std::string& id : entry.other_ids) names.insert(fold(id));
    for (const std::string& label : members[i].labels) names.insert(fold(label));
    for (const std::string& name : names) by_other_[name].push_back(i);
  }
  by_other_.erase("");
}

std::vector<std::size_t> MemberIndex::find(const std::string& text) const {
  if (const auto found = by_id_.find(text); found != by_id_.end()) return {found->second};
  const auto found = by_other_.find(fold(text));
  return found == by_other_.end() ? std::vector<std::size_t>{} : found->second;
}

void apply_times(const Roster& times, const std::string& zone, KnownTimes known,
                 std::vector<ClassMember>& members) {
  const MemberIndex index(members);
  Diagnostics faults;
  for (const RosterEntry& row : times.entries) {
    if (row.submitted.empty() || row.submitted == "-") continue;
    const std::vector<std::size_t> who = index.find(row.id);
    const auto time = parse_time(row.submitted, zone);
    if (who.size() == 1 && time) {
      std::vector<Upload>& attempts = members[who.front()].attempts;
      if (attempts.empty() || (known == KnownTimes::keep && attempts.back().time)) continue;
      attempts.back().time = time;
    } else if (times.sheet) {
      // Moodle writes dates in the teacher's language. Those students are flagged as having none.
      continue;
    } else if (!time) {
      faults.add({times.file, row.line, 0,
                  fmt::format("'{}' is not a time, or can be read in two ways",
                              excerpt(row.submitted, 60)),
                  "Write it as 2026-03-04 21:30."});
    } else {
      faults.add({times.file, row.line, 0,
                  fmt::format("the class has {} called '{}'", plural(who.size(), "student"),
                              excerpt(row.id, 60)),
                  "Use the ids that --dry-run shows."});
    }
  }
  faults.throw_if_any();
}

}  // namespace gauntlet::grading
