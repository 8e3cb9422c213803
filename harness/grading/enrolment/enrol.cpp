#include "grading/enrolment/enrol.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "grading/enrolment/attempt_order.hpp"
#include "grading/enrolment/identify.hpp"
#include "grading/enrolment/known_students.hpp"
#include "grading/enrolment/owners.hpp"
#include "grading/lms/lms.hpp"
#include "support/encoding/unicode.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

std::string identity_remedy(const Submission& submission) {
  return fmt::format("Add \"{}\": \"THEIR ID\" to 'identities' in the assignment.",
                     full_label(submission));
}

// Gives each submission to the students that it is from. A submission whose owner is in doubt is
// never given to anyone: it gets a row of its own, and each possible owner is unsettled.
class Enrolment {
 public:
  Enrolment(const Roster* roster, bool are_several) : are_several_(are_several) {
    for (std::size_t i = 0; roster != nullptr && i < roster->entries.size(); ++i) {
      const RosterEntry& entry = roster->entries[i];
      class_.members.push_back(
          {.student = {.id = entry.id, .name = entry.name, .sheet_row = entry.sheet_row},
           .entry = entry});
    }
  }

  void follow_roster(const Download& download, const Roster& roster,
                     const std::map<std::string, std::string>& identities) {
    download_ = &download;
    layouts_.insert(download.layout);
    const RosterIndex index(roster, download);
    const std::vector<Identification> found = find_owners(download, roster, identities, accounts_);
    for (std::size_t i = 0; i < found.size(); ++i) {
      const Submission& submission = download.submissions[i];
      const bool is_open = found[i].fit == Fit::ambiguous || found[i].fit == Fit::doubtful;
      is_open ? set_apart(submission, found[i]) : assign(submission, found[i]);
      if (!is_open) doubt_others_named(submission, found[i].people, index);
      doubt_team_folder(submission.team_folder, index);
      // An identity says whose the work is, but the LMS still shares its grade.
      class_.by_teams = class_.by_teams || index.identify(submission).fit == Fit::team_member;
    }
    place_strays(index);
  }

  // Call this after the last download.
  void close_roster(const Roster& roster) {
    for (std::size_t i = 0; i < roster.entries.size(); ++i) {
      ClassMember& member = class_.members[i];
      if (class_.by_teams && !known_to_lms_.contains(i)) {
        unsettle(member.student,
                 {.text = "They may be in a team, so the file to upload has no row for them",
                  .remedy = "The LMS gives them their team's grade. Enter any other grade, such as "
                            "the 0 of a team that handed in nothing, in the LMS."});
      }
      if (member.attempts.empty() && named_in_.contains(i)) {
        unsettle(
            member.student,
            {.text = fmt::format("'{}' may be their work too", named_in_[i]),
             .remedy = "If it is their team's, give the group's name for it under 'identities'. "
                       "Otherwise move it, or add an override."});
      }
      // Work that only nearly has their name must not replace what is surely theirs.
      if (partly_named_.contains(i) && has_several_downloads(member.attempts)) {
        const Submission& named = *partly_named_[i];
        unsettle(
            member.student,
            {.text = fmt::format("They have other work besides '{}', which may be somebody else's",
                                 full_label(named)),
             .remedy = identity_remedy(named)});
      }
      doubt_absence(roster, member);
    }
  }

  // Without a roster, each submission is a student, unless another download has that student.
  void follow_labels(const Download& download) {
    download_ = &download;
    const bool is_first = class_.members.empty();
    const KnownStudents known(class_.members, download);
    std::vector<std::size_t> members;
    std::vector<std::string> newcomers;
    for (const Submission& submission : download.submissions) {
      const Identification who = known.find(submission);
      if (who.fit == Fit::sure) {
        give_to(class_.members[members.emplace_back(*who.people.begin())], submission,
                download.name);
        continue;
      }
      members.push_back(class_.members.size());
      class_.members.push_back(member_of(submission));
      if (submission.from_lms && who.people.empty()) continue;
      if (!who.people.empty() || known.has_lms_names()) {
        doubt_newcomer(submission, who.people, class_.members);
      } else if (!is_first) {
        newcomers.push_back(submission.label);
      }
    }
    if (!newcomers.empty()) {
      class_.notices.push_back(
          {.text =
               fmt::format("'{}' adds {}: {}", download.name, plural(newcomers.size(), "student"),
                           excerpt(join(newcomers, ", "), 300)),
           .remedy = "If another download has one of them under another name, pass a roster."});
    }
    doubt_split_students(download, members, class_);
    const Roster labels = roster_of_labels(class_.members);
    place_strays(RosterIndex(labels, download));
  }

  Enrolled take() { return std::move(class_); }

 private:
  void assign(const Submission& submission, const Identification& who) {
    for (const std::size_t person : who.people) {
      ClassMember& member = class_.members[person];
      if (owners_.emplace(person, who.people).first->second != who.people) {
        unsettle(member.student, {.text = "They have a team's submission and another one",
                                  .remedy = "Keep only the one that counts, or add an override."});
        if (are_several_) doubt_team(submission, owners_[person]);
      }
      if (submission.from_lms) known_to_lms_.insert(person);
      give_to(member, submission, download_->name);
      class_.has_teams = class_.has_teams || who.fit == Fit::team;
      if (who.fit == Fit::team_member) {
        member.student.notices.push_back(
            {.text = fmt::format("'{}' has their number but not their name", submission.label),
             .remedy = "It was taken for a team's work. The LMS gives this grade to all members."});
      }
      if (who.fit != Fit::partial) continue;
      partly_named_[person] = &submission;
      member.student.notices.push_back(
          {.text = fmt::format("'{}' was taken for theirs by a part of its name", submission.label),
           .remedy = "Check that it is. " + identity_remedy(submission)});
    }
  }

  // One member may email the new version of a team's work.
  void doubt_team(const Submission& submission, const People& team) {
    for (const std::size_t person : team) {
      unsettle(class_.members[person].student,
               {.text = fmt::format("'{}' may be the work of their team", full_label(submission)),
                .remedy = fmt::format("If it is, add \"{}\": \"THE GROUP\" to 'identities' in the "
                                      "assignment. If not, add an override.",
                                      full_label(submission))});
    }
  }

  void set_apart(const Submission& submission, const Identification& who) {
    std::vector<std::string> candidates;
    for (const std::size_t person : who.people) {
      candidates.push_back(class_.members[person].student.id);
      unsettle(
          class_.members[person].student,
          {.text = fmt::format("'{}' may be theirs, but was graded apart", full_label(submission)),
           .remedy = identity_remedy(submission)});
    }
    constexpr std::size_t kMostNamed = 10;
    if (who.fit == Fit::doubtful && unowned_.size() < kMostNamed &&
        !has(unowned_, full_label(submission))) {
      unowned_.push_back(full_label(submission));
    }
    for (const Upload& attempt : submission.attempts) {
      for (const SubmittedFile& file : attempt.files) {
        const bool is_loose =
            download_->layout == "flat" && !file.name.empty() && !is_archive(file.name);
        if (is_loose && who.fit == Fit::doubtful) class_.unowned_files.push_back(file.name);
      }
    }
    // What two downloads of an LMS have from one account gets one row.
    const auto [row, is_new] =
        apart_.emplace(std::pair(download_->layout, full_label(submission)), class_.members.size());
    const bool is_known =
        !is_new && class_.members[row->second].attempts.back().origin.download != download_->name;
    if (is_known) give_to(class_.members[row->second], submission, download_->name);
    ClassMember& apart =
        is_known ? class_.members[row->second] : class_.members.emplace_back(member_of(submission));
    // Emailed work that fits nobody may be a new attempt of anybody.
    apart.student.unsettled |= !candidates.empty() || (are_several_ && !submission.from_lms);
    apart.student.notices.push_back(
        {.text = candidates.empty()
                     ? "Not on the roster, and graded all the same"
                     : "Graded apart, but may be " + excerpt(join(candidates, " or "), 300),
         .remedy = identity_remedy(submission)});
  }

  // "Team 1 - Ann Lee" may be for her whole team, and ann/bob/ may be Bob's work.
  void doubt_others_named(const Submission& submission, const People& owners,
                          const RosterIndex& index) {
    const std::vector<Word> words = words_of(submission.label);
    for (const std::size_t owner : owners) {
      for (const std::string& group : class_.members[owner].entry.groups) {
        if (group.empty() || is_section_name(group) || is_all_digits(group)) continue;
        if (!find_run(words, fold_to_letters(group))) continue;
        for (const std::size_t person : index.group(group)) named_in_[person] = submission.label;
      }
    }
    for (const std::string& label : submission.inner_labels) {
      const People people = index.named(label);
      const auto is_owner = [&](std::size_t person) { return owners.contains(person); };
      if (people.empty() || std::ranges::any_of(people, is_owner)) continue;
      for (const std::size_t person : people) named_in_[person] = submission.label + "/" + label;
      for (const std::size_t owner : owners) {
        unsettle(
            class_.members[owner].student,
            {.text = fmt::format("Their work has a part that is named after '{}'", label),
             .remedy =
                 "If it is that student's, move it there. If not, rename it, or add an override."});
      }
    }
  }

  void doubt_team_folder(const std::string& folder, const RosterIndex& index) {
    if (folder.empty() || !team_folders_.insert(folder).second) return;
    for (const std::size_t person : index.identify({.label = folder}).people) {
      unsettle(class_.members[person].student,
               {.text = fmt::format("'{}' is named after their group, but has work for single "
                                    "students, who were graded one by one",
                                    folder),
                .remedy = fmt::format(
                    "If it is a team's work, add \"{0}\": \"{0}\" to 'identities' in the "
                    "assignment. If not, give the roster's column of groups another title.",
                    folder)});
    }
  }

  // A document may have more words than the student's name, as ann_report.pdf has. A program may
  // not.
  void place_strays(const RosterIndex& index) {
    for (const Stray& stray : download_->strays) {
      const SubmittedFile& file = stray.entry.file;
      const Identification who = index.identify(stray.who);
      const bool is_theirs = who.fit == Fit::sure || who.fit == Fit::team ||
                             (who.fit == Fit::partial && !stray.may_be_program);
      for (const std::size_t person : who.people) {
        ClassMember& member = class_.members[person];
        if (is_theirs) {
          if (member.attempts.empty() ||
              member.attempts.back().origin.download != download_->name) {
            give_to(member, {.label = stray.who.label, .attempts = {{}}}, download_->name);
          }
          Upload& last = member.attempts.back();
          if (!file.path.empty()) last.files.push_back(file);
          last.refused.insert(last.refused.end(), stray.entry.refused.begin(),
                              stray.entry.refused.end());
        } else if (stray.may_be_program) {
          unsettle(member.student,
                   {.text = fmt::format("'{}' may be theirs", file.name),
                    .remedy = "If it is, move it to their work. If not, move it away."});
        }
      }
      if (is_theirs) continue;
      if (stray.may_be_program) class_.unowned_files.push_back(file.name);
      const std::string place = are_several_ ? " in '" + download_->name + "'" : "";
      class_.notices.push_back(
          {.text = fmt::format("'{}'{} was not taken for any student's work", file.name, place),
           .remedy = "If it is, move it into a folder named after the student."});
    }
  }

  // A student without work gets a final 0 only if nothing in the download can be theirs.
  void doubt_absence(const Roster& roster, ClassMember& member) const {
    // The LMS's own list of times is not about emailed work.
    const auto may_have_that_time = [&](const Upload& attempt) {
      return !roster.sheet || !layouts_.contains(roster.sheet->lms) || !are_several_ ||
             attempt.origin.lms == roster.sheet->lms;
    };
    if (std::ranges::any_of(member.attempts, may_have_that_time) || member.student.unsettled) {
      return;
    }
    const std::string& time = member.entry.submitted;
    if (!unowned_.empty() && member.attempts.empty()) {
      unsettle(member.student,
               {.text = fmt::format("Work without an owner may be theirs: {}",
                                    excerpt(join(unowned_, ", "), 200)),
                .remedy = "Give that work to its student under 'identities' in the assignment, or "
                          "move it away. An override also settles the grade."});
    } else if (!roster.times_are_vague && std::ranges::any_of(with_ascii_digits(time), is_digit)) {
      unsettle(member.student,
               {.text = fmt::format("The roster says that they submitted on '{}', but the download "
                                    "has nothing from them",
                                    excerpt(time, 80)),
                .remedy = "Download the whole class again, or add an override."});
    }
  }

  const Download* download_ = nullptr;  // the one that is being read
  bool are_several_;
  Enrolled class_;
  std::vector<std::string> unowned_;  // the first submissions that may be anybody's
  std::set<std::string> team_folders_;
  std::map<std::size_t, std::string> named_in_;  // for a student, another's work that may be theirs
  std::map<std::size_t, People> owners_;  // for each student, all who share their first submission
  People known_to_lms_;                   // those who have a submission that the LMS has named
  std::map<std::size_t, const Submission*> partly_named_;
  std::set<std::string> layouts_;
  Accounts accounts_;
  std::map<std::pair<std::string, std::string>, std::size_t> apart_;  // by layout and full label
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

Enrolled enrol(const std::vector<Download>& downloads, const Roster* roster,
               const std::map<std::string, std::string>& identities) {
  Enrolment enrolment(roster, downloads.size() > 1);
  for (const Download& download : downloads) {
    roster != nullptr ? enrolment.follow_roster(download, *roster, identities)
                      : enrolment.follow_labels(download);
  }
  if (roster != nullptr) enrolment.close_roster(*roster);
  Enrolled enrolled = enrolment.take();
  make_ids_unique(enrolled.members, roster != nullptr ? roster->entries.size() : 0);
  return enrolled;
}

}  // namespace gauntlet::grading
