#include "grading/enrolment/enrol.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "grading/enrolment/identify.hpp"
#include "grading/enrolment/owners.hpp"
#include "grading/lms/lms.hpp"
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
          .attempts = submission.attempts,
          .unread_times = submission.unread_times};
}

// Adds a submission to a student's attempts. Submissions without times cannot be put in order, so
// their files become one attempt.
void give_to(ClassMember& member, const Submission& submission) {
  member.labels.push_back(submission.label);
  member.unread_times.insert(member.unread_times.end(), submission.unread_times.begin(),
                             submission.unread_times.end());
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
  if (member.attempts.empty() || member.attempts.front().time || !member.attempts.back().time) {
    return;
  }
  unsettle(member.student,
           {.text = "Some of their work has a time and some has none, so its order is not known",
            .remedy = "Keep only the submission that counts, or add an override."});
}

// Gives each submission to the students that it is from. A submission whose owner is in doubt is
// never given to anyone: it gets a row of its own, and each possible owner is unsettled.
class Enrolment {
 public:
  explicit Enrolment(const Download& download) : download_(download) {}

  void follow_roster(const Roster& roster, const std::map<std::string, std::string>& identities) {
    for (const RosterEntry& entry : roster.entries) {
      class_.members.push_back(
          {.student = {.id = entry.id, .name = entry.name, .sheet_row = entry.sheet_row},
           .entry = entry});
    }
    const RosterIndex index(roster, download_);
    const std::vector<Identification> found = find_owners(download_, roster, identities);
    for (std::size_t i = 0; i < found.size(); ++i) {
      const Submission& submission = download_.submissions[i];
      const bool is_open = found[i].fit == Fit::ambiguous || found[i].fit == Fit::doubtful;
      is_open ? set_apart(submission, found[i]) : assign(submission, found[i]);
      if (!is_open) doubt_others_named(submission, found[i].people, index);
      doubt_team_folder(submission.team_folder, index);
      // An identity says whose the work is, but the LMS still shares its grade.
      class_.by_teams = class_.by_teams || index.identify(submission).fit == Fit::team_member;
    }
    place_strays(index);
    for (std::size_t i = 0; i < roster.entries.size(); ++i) {
      if (class_.by_teams && !known_to_lms_.contains(i)) {
        unsettle(class_.members[i].student,
                 {.text = "They may be in a team, so the file to upload has no row for them",
                  .remedy = "The LMS gives them their team's grade. Enter any other grade, such as "
                            "the 0 of a team that handed in nothing, in the LMS."});
      }
      if (class_.members[i].attempts.empty() && named_in_.contains(i)) {
        unsettle(
            class_.members[i].student,
            {.text = fmt::format("'{}' may be their work too", named_in_[i]),
             .remedy = "If it is their team's, give the group's name for it under 'identities'. "
                       "Otherwise move it, or add an override."});
      }
      doubt_absence(roster, class_.members[i]);
    }
  }

  // Without a roster, each submission is a student.
  void follow_labels() {
    Roster roster;
    for (const Submission& submission : download_.submissions) {
      class_.members.push_back(member_of(submission));
      roster.entries.push_back({.id = submission.label, .name = submission.name});
    }
    doubt_split_students();
    place_strays(RosterIndex(roster, download_));
  }

  Enrolled take() { return std::move(class_); }

 private:
  void assign(const Submission& submission, const Identification& who) {
    for (const std::size_t person : who.people) {
      ClassMember& member = class_.members[person];
      if (owners_.emplace(person, who.people).first->second != who.people) {
        unsettle(member.student, {.text = "They have a team's submission and another one",
                                  .remedy = "Keep only the one that counts, or add an override."});
      }
      if (submission.from_lms) known_to_lms_.insert(person);
      give_to(member, submission);
      if (who.fit == Fit::team_member) {
        member.student.notices.push_back(
            {.text = fmt::format("'{}' has their number but not their name", submission.label),
             .remedy = "It was taken for a team's work. The LMS gives this grade to all members."});
      }
      if (who.fit != Fit::partial) continue;
      member.student.notices.push_back(
          {.text = fmt::format("'{}' was taken for theirs by a part of its name", submission.label),
           .remedy = "Check that it is. " + identity_remedy(submission)});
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
    if (who.fit == Fit::doubtful && unowned_.size() < kMostNamed) {
      unowned_.push_back(full_label(submission));
    }
    for (const Upload& attempt : submission.attempts) {
      for (const SubmittedFile& file : attempt.files) {
        const bool is_loose =
            download_.layout == "flat" && !file.name.empty() && !is_archive(file.name);
        if (is_loose && who.fit == Fit::doubtful) class_.unowned_files.push_back(file.name);
      }
    }
    ClassMember& apart = class_.members.emplace_back(member_of(submission));
    apart.student.unsettled = !candidates.empty();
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
    for (const Stray& stray : download_.strays) {
      const SubmittedFile& file = stray.entry.file;
      const Identification who = index.identify(stray.who);
      const bool is_theirs = who.fit == Fit::sure || who.fit == Fit::team ||
                             (who.fit == Fit::partial && !stray.may_be_program);
      for (const std::size_t person : who.people) {
        ClassMember& member = class_.members[person];
        if (is_theirs) {
          if (member.attempts.empty()) {
            give_to(member, {.label = stray.who.label, .attempts = {{}}});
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
      class_.notices.push_back(
          {.text = fmt::format("'{}' was not taken for any student's work", file.name),
           .remedy = "If it is, move it into a folder named after the student."});
    }
  }

  // A student without work gets a final 0 only if nothing in the download can be theirs.
  void doubt_absence(const Roster& roster, ClassMember& member) const {
    if (!member.attempts.empty() || member.student.unsettled) return;
    const std::string& time = member.entry.submitted;
    if (!unowned_.empty()) {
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

  // Finds labels that may belong to one student. For example, ann_prod.c has the problem's name cut
  // short, so it becomes a student "ann_prod" beside "ann". But ann_lee_rooks.c is likely Ann
  // Lee's.
  void doubt_split_students() {
    const std::vector<Submission>& all = download_.submissions;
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
          unsettle(class_.members[start->second].student, notice);
          unsettle(class_.members[longer].student, notice);
        } else if (download_.layout == "flat") {
          class_.notices.push_back(notice);
        }
      }
    }
  }

  const Download& download_;
  Enrolled class_;
  std::vector<std::string> unowned_;  // the first submissions that may be anybody's
  std::set<std::string> team_folders_;
  std::map<std::size_t, std::string> named_in_;  // for a student, another's work that may be theirs
  std::map<std::size_t, People> owners_;  // for each student, all who share their first submission
  People known_to_lms_;                   // those who have a submission that the LMS has named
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

Enrolled enrol(const Download& download, const Roster* roster,
               const std::map<std::string, std::string>& identities) {
  Enrolment enrolment(download);
  roster != nullptr ? enrolment.follow_roster(*roster, identities) : enrolment.follow_labels();
  Enrolled enrolled = enrolment.take();
  make_ids_unique(enrolled.members, roster != nullptr ? roster->entries.size() : 0);
  return enrolled;
}

void unsettle(Student& student, Notice notice) {
  student.unsettled = true;
  notice.holds_back = true;
  student.notices.push_back(std::move(notice));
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
      // Moodle writes dates in the teacher's language.
      if (who.size() == 1) members[who.front()].unread_times = {row.submitted};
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
