#include "grading/class_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "grading/enrolment/attempt_order.hpp"
#include "grading/enrolment/attempt_times.hpp"
#include "grading/enrolment/downloads.hpp"
#include "grading/enrolment/feedback_names.hpp"
#include "grading/enrolment/identify.hpp"
#include "grading/enrolment/owners.hpp"
#include "grading/enrolment/read_roster.hpp"
#include "grading/enrolment/teams.hpp"
#include "grading/intake/listing.hpp"
#include "grading/lms/lms.hpp"
#include "grading/marks_file.hpp"
#include "grading/matching.hpp"
#include "model/scoring.hpp"
#include "model/totals.hpp"
#include "support/encoding/unicode.hpp"
#include "support/hash.hpp"
#include "support/packing.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

ClassRecord describe_course(const Assignment& assignment, const std::vector<Problem>& problems) {
  ClassRecord course{.title = assignment.title};
  std::vector<std::string> names;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    const Problem& problem = problems[i];
    course.problems.push_back(
        {problem.name, problem.title, assignment.problems[i].weight, max_score(problem)});
    course.problems.back().has_teachers_code =
        !problem.provide.empty() ||
        std::ranges::any_of(every_group(problem),
                            [](const Group& group) { return !group.tests.empty(); });
    if (!problem.encodings.empty()) course.encodings = problem.encodings;
    names.push_back(problem.name);
  }
  course.earlier.assign(assignment.earlier.begin(), assignment.earlier.end());
  if (course.title.empty()) course.title = join(names, ", ");
  if (assignment.deadline) {
    course.deadline = format_time(*assignment.deadline, assignment.time_zone);
  }
  course.marks = assignment.marks;
  course.max_total = max_total(course.problems, course.marks);
  Key settings;
  for (const fs::path& file : {assignment.file, assignment.roster, assignment.times}) {
    settings.add(fs::is_regular_file(file) ? read_file(file) : "");
  }
  course.settings_hash = settings.hex();
  return course;
}

std::vector<fs::path> teachers_files(const Assignment& assignment,
                                     const std::vector<Problem>& problems,
                                     const ClassSource& source) {
  std::vector<fs::path> paths = {source.out,        source.cache,     assignment.file,
                                 assignment.roster, assignment.times, assignment.marks_file};
  paths.insert(paths.end(), assignment.earlier.begin(), assignment.earlier.end());
  for (const Problem& problem : problems) {
    paths.insert(paths.end(), {problem.folder, problem.file});
  }
  // A download that lies within another is no part of that one.
  if (source.downloads.size() > 1) {
    paths.insert(paths.end(), source.downloads.begin(), source.downloads.end());
  }
  std::erase(paths, fs::path());
  for (fs::path& path : paths) {
    path = fs::weakly_canonical(fs::absolute(path));
    if (!path.has_filename()) path = path.parent_path();
  }
  return paths;
}

DownloadOptions download_options(const Assignment& assignment, const ClassList& list) {
  DownloadOptions options{.extensions = source::source_extensions(source::load_languages()),
                          .excluded = list.excluded,
                          .encodings = assignment.encodings,
                          .time_zone = assignment.time_zone};
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    options.problem_names.push_back(list.course.problems[i].name);
    // The pattern "*_q1.*" says that "q1" stands for the problem.
    for (const std::string& pattern : assignment.problems[i].patterns) {
      const std::string word = fs::path(pattern).stem();
      if (!fold_to_letters(word).empty()) options.problem_names.push_back(word);
    }
  }
  return options;
}

void check_identities(const Assignment& assignment, const std::vector<Download>& downloads) {
  std::set<std::string> labels;
  for (const Download& download : downloads) {
    for (const Submission& submission : download.submissions) {
      labels.insert({submission.label, full_label(submission)});
    }
  }
  Diagnostics faults;
  for (const auto& [label, student] : assignment.identities) {
    if (assignment.roster.empty()) {
      faults.add({assignment.file, label.line, 0, "'identities' needs a roster",
                  "Pass --roster, or remove it."});
    } else if (!labels.contains(label.name)) {
      faults.add({assignment.file, label.line, 0,
                  fmt::format("nothing was submitted as '{}'", excerpt(label.name, 60)),
                  suggest(label.name, {labels.begin(), labels.end()})});
    }
  }
  faults.throw_if_any();
}

// Reads the downloads, and gives each part of them to its students.
void enrol_class(const Assignment& assignment, const Roster* roster, const ClassSource& source,
                 ClassList& list) {
  DownloadOptions options = download_options(assignment, list);
  const std::optional<RosterIndex> index =
      roster != nullptr ? std::optional(RosterIndex(*roster)) : std::nullopt;
  if (index) {
    options.is_student = [&](const std::string& name) {
      return index->identify({.label = name}).fit == Fit::sure;
    };
    options.is_group = [&](const std::string& name) {
      return index->identify({.label = name}).fit == Fit::team;
    };
  }
  std::map<std::string, std::string> identities;
  for (const auto& [label, student] : assignment.identities) identities[label.name] = student;
  const std::vector<Download> downloads =
      read_downloads(source.downloads, roster, identities, source.scratch, options);
  check_identities(assignment, downloads);
  Enrolled enrolled = enrol(downloads, roster, identities);

  ClassRecord& course = list.course;
  course.feedback_lms = name_feedback(enrolled, roster);
  if (course.sheet) course.sheet->by_teams = enrolled.by_teams;
  for (const Download& download : downloads) {
    list.downloads.push_back(download.name);
    list.has_late_marks = list.has_late_marks || find_lms(download.layout).marks_late_work;
    course.layout += (course.layout.empty() ? "" : "+") + download.layout;
    course.notices.insert(course.notices.end(), download.notices.begin(), download.notices.end());
  }
  course.notices.insert(course.notices.end(), enrolled.notices.begin(), enrolled.notices.end());
  list.members = std::move(enrolled.members);
  list.unowned_files = std::move(enrolled.unowned_files);
}

// Replaces each name by which the assignment mentions a student with their id. A name that fits
// nobody is an error, because a typing mistake must not cost anyone a grade.
class MentionResolver {
 public:
  MentionResolver(const std::vector<ClassMember>& members, std::vector<Notice>& notices)
      : members_(members), index_(members), notices_(notices) {}

  Assignment resolve(Assignment assignment) {
    file_ = assignment.file;
    for (Extension& extension : assignment.extensions) {
      // Without a roster, someone with an extension is unknown until they submit.
      if (assignment.roster.empty() && index_.find(extension.student.name).empty()) {
        notices_.push_back(
            {.text = fmt::format("'{}' has an extension, but nothing was submitted under that name",
                                 extension.student.name),
             .remedy = "Check its spelling against the gradebook."});
      } else {
        resolve(extension.student, "extension");
      }
    }
    for (Override& set : assignment.overrides) {
      resolve(set.student,
              "override for " + (set.problem.name.empty() ? "the total" : set.problem.name));
    }
    for (Choice& choice : assignment.choices) {
      resolve(choice.student, "choice for " + choice.problem.name);
    }
    for (AssignedAdjustment& one : assignment.adjustments) resolve(one.student, "");
    faults_.throw_if_any();
    return assignment;
  }

 private:
  // A student may have each rule once. A rule without a name may repeat.
  void resolve(Mention& student, const std::string& rule) {
    const std::vector<std::size_t> found = index_.find(student.name);
    if (found.size() != 1) {
      std::vector<std::string> ids;
      for (std::size_t i = 0; i < members_.size(); ++i) {
        if (found.empty() || has(found, i)) ids.push_back(members_[i].student.id);
      }
      return faults_.add({file_, student.line, 0,
                          fmt::format("the class has {} called '{}'",
                                      plural(found.size(), "student"), excerpt(student.name, 60)),
                          suggest(student.name, ids)});
    }
    student.name = members_[found.front()].student.id;
    if (rule.empty() || seen_.emplace(student.name, rule).second) return;
    faults_.add({file_, student.line, 0, fmt::format("'{}' has a second {}", student.name, rule),
                 "Keep one of the two."});
  }

  const std::vector<ClassMember>& members_;
  MemberIndex index_;
  std::vector<Notice>& notices_;
  fs::path file_;
  std::set<std::pair<std::string, std::string>> seen_;
  Diagnostics faults_;
};

// Returns a folder name that is safe on any system. If the id had to be changed, its hash is added
// to keep the name unique.
std::string folder_name_of(const std::string& id, bool has_twin) {
  std::string name = printable_line(excerpt(id, 100));
  std::ranges::replace_if(
      name, [](char c) { return contains("/\\:*?\"<>|#%&'`$;", {&c, 1}); }, '_');
  if (name.empty() || contains(".- ", name.substr(0, 1))) name.insert(0, "_");
  const bool usable = name == id && !has_twin && !id.ends_with('.') && !id.ends_with(' ');
  return usable ? name : name + "-" + sha256(id).substr(0, 8);
}

void warn_of_second_penalty(ClassList& list) {
  const auto loses_points = [](const ClassMember& member) {
    return std::ranges::any_of(member.attempts, [&](const Upload& attempt) {
      return lateness_of(member.terms, attempt.time, attempt.marked_late).percent > 0;
    });
  };
  const auto& sheet = list.course.sheet;
  if (!sheet || !find_lms(sheet->lms).has_own_late_policy ||
      std::ranges::none_of(list.members, loses_points)) {
    return;
  }
  list.course.notices.push_back(
      {.text = "The LMS applies its own late policy to imported grades, so late work may get a "
               "second penalty",
       .remedy = "If the course has a late policy there, remove 'late' from the assignment."});
}

// Fills in what depends on the whole class or on the assignment.
void complete_members(ClassList& list, const Assignment& assignment, const Roster* roster) {
  std::map<std::string, int> uses;
  for (ClassMember& member : list.members) {
    ++uses[fold(member.student.id)];
    member.terms = terms_for(assignment, {member.student.id});
    find_copies(member.attempts, list.excluded);
  }
  add_times(assignment, roster, list.downloads, list.members);
  for (ClassMember& member : list.members) {
    Student& student = member.student;
    if (list.downloads.size() > 1) drop_repeats(member);
    student.handed_in_as = join(member.labels, ", ");
    student.folder = folder_name_of(student.id, uses[fold(student.id)] > 1);
    join_attempts(member.attempts, member.terms);
    take_lms_extension(member.entry.extended_until, member);
    doubt_unread_times(member);
    describe_terms(member.terms, student);
  }
}

// Shards agree only if they read the same marks. The file's bytes would not do, since the first
// shard may have made it.
void add_marks(const Assignment& assignment, ClassList& list) {
  if (assignment.marks_file.empty()) return;
  read_marks(assignment, list.members);
  Key settings;
  settings.add(list.course.settings_hash);
  bool has_comments = false;
  for (const ClassMember& member : list.members) {
    settings.add(pack(member.student.marks)).add(member.student.comment);
    has_comments = has_comments || !member.student.comment.empty();
  }
  list.course.settings_hash = settings.hex();
  const auto& sheet = list.course.sheet;
  if (has_comments && sheet && !sheet->comment_column && find_lms(sheet->lms).takes_comments) {
    list.course.notices.push_back(
        {.text = "The worksheet has no column of comments that can be filled in, so your comments "
                 "are only on the feedback pages",
         .remedy = "Turn on 'Feedback comments' in the LMS, and download the worksheet again. An "
                   "earlier comment there must not start with =, +, - or @."});
  }
}

void summarise_attempts(const Assignment& assignment, ClassList& list) {
  Key key;
  bool has_times = false;
  for (const ClassMember& member : list.members) {
    key.add(member.student.id).add(member.student.handed_in_as);
    for (const Upload& attempt : member.attempts) {
      has_times = has_times || attempt.time;
      key.add(std::to_string(attempt.time.value_or(attempt.marked_late ? 1 : 0)));
      for (const SubmittedFile& file : attempt.files) key.add(file.name);
    }
  }
  list.course.class_hash = key.hex();
  const bool are_several = list.downloads.size() > 1;
  list.expects_times = are_several && assignment.deadline && (has_times || list.has_late_marks);
  if (list.has_late_marks) return;
  if (!assignment.deadline && assignment.late != LatePolicy{}) {
    list.course.notices.push_back(
        {.text = "There is a late policy but no deadline, so nobody counts as late",
         .remedy = "Add 'deadline' to the assignment."});
  }
  if (!assignment.deadline) return;
  list.expects_times = has_times;
  // With several downloads and a penalty, each student without a time is unsettled instead.
  if (!has_times && (!are_several || assignment.late == LatePolicy{})) {
    list.course.notices.push_back(
        {.text = "There is a deadline but no submission times, so nobody counts as late",
         .remedy = "Name a CSV of ids and times under 'times' in the assignment."});
  }
}

}  // namespace

ClassList list_class(const Assignment& assignment, const std::vector<Problem>& problems,
                     const ClassSource& source) {
  ClassList list{.course = describe_course(assignment, problems),
                 .excluded = teachers_files(assignment, problems, source)};
  ClassRecord& course = list.course;
  std::optional<Roster> roster;
  if (!assignment.roster.empty()) {
    const bool named = !assignment.lms_column.empty();
    roster = read_roster(load_csv(assignment.roster, assignment.encodings), assignment.roster,
                         {named ? assignment.lms_column : course.title, named, course.max_total});
    course.sheet = roster->sheet;
    course.notices = roster->notices;
  }
  enrol_class(assignment, roster ? &*roster : nullptr, source, list);
  const Assignment resolved = MentionResolver(list.members, course.notices).resolve(assignment);
  complete_members(list, resolved, roster ? &*roster : nullptr);
  add_marks(assignment, list);
  name_teams(list.members);
  doubt_split_teams(list.members);
  summarise_attempts(assignment, list);
  warn_of_second_penalty(list);
  return list;
}

void doubt_missing_work(const ClassList& list, std::span<const Result> results, Student& student) {
  if (student.unsettled || !student.override_reason.empty()) return;
  for (const std::string& file : list.unowned_files) {
    const std::vector<Word> words = words_of(file);
    const auto is_named = [&](const Result& result) {
      return find_run(words, fold_to_letters(result.problem)).has_value();
    };
    for (const Result& result : results) {
      if (result.verdict != Verdict::MISSING || !result.grading.override_reason.empty()) continue;
      if (!is_named(result) && std::ranges::any_of(results, is_named)) continue;
      return unsettle(student,
                      {result.problem, fmt::format("'{}' has no owner, and may be theirs", file),
                       "Name that file after its student, or move it away. An override also "
                       "settles the grade."});
    }
  }
}

}  // namespace gauntlet::grading
