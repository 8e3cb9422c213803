#include "grading/class_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <map>
#include <thread>
#include <utility>

#include "grading/class_tables.hpp"
#include "grading/feedback_zip.hpp"
#include "grading/new_cases.hpp"
#include "grading/policy.hpp"
#include "grading/student_notices.hpp"
#include "render/output_kinds.hpp"
#include "render/pages/pages.hpp"
#include "render/yaml_report.hpp"
#include "support/interrupt.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

Output report_in(const fs::path& folder) {
  return {folder / "report.yaml", render::report_output()};
}
Output page_at(const fs::path& file) { return {file, render::page_output()}; }

// Returns 0 if cases were left out, 1 for a shard and 2 for a whole class. A run never replaces the
// files of a run that was more complete.
int completeness_of(const ClassRecord& course) {
  if (course.partial) return 0;
  return course.shard.count > 1 ? 1 : 2;
}

// A report that is absent or damaged is returned as an empty one.
Report load_or_empty(const fs::path& file) {
  try {
    return render::load_report(file);
  } catch (const InputError&) {
    return {};
  }
}

// Removes the temporary files that a killed run left behind.
void remove_unfinished_files(const fs::path& folder) {
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(".gauntlet-") && name.ends_with(".part")) fs::remove(entry.path());
  }
}

// Returns the lateness that this run found. A run that failed before it opened the attempts does
// not know their times, and then the earlier lateness is used.
Lateness present_lateness(const Grading& now, const Grading& earlier) {
  const Grading& known = now.submitted.empty() && now.lateness.empty() ? earlier : now;
  return {.submitted = known.submitted, .percent = known.late_percent, .words = known.lateness};
}

// Lists the scores of one student that changed. The total is listed only if no score changed. An
// override hides a change, so there the raw score is compared too: the override may be out of date.
void add_changes(const Student& student, std::span<const Result> results, const Student& earlier,
                 std::span<const Result> earlier_results, std::vector<ScoreChange>& changes) {
  const std::size_t known = changes.size();
  for (const Result& result : results) {
    const auto found = std::ranges::find(earlier_results, result.problem, &Result::problem);
    if (found == earlier_results.end()) continue;
    const Grade& before = found->grade;
    const Grade& now = result.grade;
    if (before.score() != now.score()) {
      changes.push_back({student.id, result.problem, before.score(), now.score()});
    }
    if (!result.grading.override_reason.empty() && before.raw_score() != now.raw_score()) {
      changes.push_back(
          {student.id, result.problem, before.raw_score(), now.raw_score(), now.score()});
    }
  }
  if (changes.size() == known && earlier.total != student.total) {
    changes.push_back({student.id, "", earlier.total, student.total});
  }
  if (!student.override_reason.empty() && earlier.raw_total != student.raw_total) {
    changes.push_back({student.id, "", earlier.raw_total, student.raw_total, student.total});
  }
}

void compare_with_earlier(const Report& earlier, const Report& report, ClassRecord& course) {
  if (!earlier.course || earlier.course->partial != course.partial) return;
  const std::vector<Student>& earlier_students = earlier.course->students;
  std::map<std::string, std::size_t> left;
  for (std::size_t i = 0; i < earlier_students.size(); ++i) left[earlier_students[i].id] = i;
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    const auto before = left.extract(course.students[i].id);
    if (!before) continue;
    add_changes(course.students[i], results_of(report, course, i),
                earlier_students[before.mapped()],
                results_of(earlier, *earlier.course, before.mapped()), course.changes);
  }
  if (left.empty()) return;
  std::vector<std::string> ids;
  for (const auto& [id, index] : left) ids.push_back(id);
  course.notices.push_back(
      {.text = "In the last run but not in this one: " + excerpt(join(ids, ", "), 300),
       .remedy = "Their folders under students/ were left as they were."});
}

// Other tools would take the files of a student whose id has changed for a copy. A folder that no
// run has made stays, such as one with a solution from the web.
void remove_old_sources(const fs::path& folder, const Report& earlier, const ClassRecord& course) {
  std::set<std::string> students;
  for (const Student& student : course.students) students.insert(student.folder);
  std::map<std::string, bool> is_present;
  if (earlier.course) {
    for (const ClassProblem& problem : earlier.course->problems) {
      is_present[problem_folder_name(problem.name)] = false;
    }
  }
  for (const ClassProblem& one : course.problems) is_present[problem_folder_name(one.name)] = true;
  for (const auto& [problem, stays] : is_present) {
    std::error_code ignored;
    const fs::path sources = folder / "sources" / problem;
    for (const auto& entry : fs::directory_iterator(sources, ignored)) {
      const std::string name = entry.path().filename();
      if (stays && students.contains(name)) continue;
      if (fs::is_directory(folder / "students" / name)) fs::remove_all(entry.path(), ignored);
    }
    if (!stays) fs::remove(sources, ignored);
  }
}

// A flag for the class becomes one notice that names its students. The notice of a shard, which
// names only that shard's, is replaced.
void add_class_notices(const Report& report, ClassRecord& course) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> students;
  for (const Result& result : report.results) {
    for (const Flag& flag : result.flags) {
      if (!flag.for_class || (flag.unsettles && !result.grading.unsettled)) continue;
      std::vector<std::string>& ids = students[{as_sentence(flag.text), flag.remedy}];
      if (!has(ids, result.student)) ids.push_back(result.student);
    }
  }
  for (const auto& [flag, ids] : students) {
    const std::string& text = flag.first;
    std::erase_if(course.notices, [&](const Notice& one) { return one.text.starts_with(text); });
    course.notices.push_back({.text = fmt::format("{} ({})", text, excerpt(join(ids, ", "), 600)),
                              .remedy = flag.second});
  }
}

}  // namespace

ClassFolder::ClassFolder(fs::path folder, std::set<fs::path> inputs,
                         const std::function<void()>& on_wait)
    : root_(std::move(folder)), folder_(root_), inputs_(std::move(inputs)) {
  // The folder will hold everyone's grades, the hidden cases' answers and the seed.
  make_private_folder(folder_);
  lock_ = open_file(folder_ / ".lock", O_RDWR | O_CREAT);
  // A file system without locks gives a different error. The folder is then used without a lock.
  for (bool told = false; ::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;) {
    if (!std::exchange(told, true)) on_wait();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    check_interrupt();
  }
}

void ClassFolder::prepare(const ClassRecord& course) {
  folder_ = root_;
  if (completeness_of(course) < 2) {
    const Report earlier = load_or_empty(root_ / "report.yaml");
    if (earlier.course && completeness_of(*earlier.course) > completeness_of(course)) {
      folder_ /= "partial";
    }
  }
  Diagnostics refused;
  refused.attempt([&] { report_in(folder_); });
  refused.attempt([&] { page_at(folder_ / "index.html"); });
  refused.attempt([&] { check_class_tables(folder_, course, inputs_); });
  refused.attempt([&] { check_similar_files(folder_, inputs_); });
  refused.attempt([&] { check_feedback_zip(folder_, course, inputs_); });
  std::error_code error;
  for (const auto& student : fs::directory_iterator(folder_ / "students", error)) {
    refused.attempt([&] { report_in(student.path()); });
    refused.attempt([&] { page_at(student.path() / "feedback.html"); });
    refused.attempt([&] { page_at(student.path() / "review.html"); });
  }
  refused.throw_if_any();
  make_private_folder(folder_);
  fs::create_directories(folder_ / "students");
  remove_unfinished_files(folder_);
  owns_sources_ = claim_sources_folder(folder_ / "sources", inputs_);
}

void ClassFolder::keep_earlier_grades(Student& student, std::vector<Result>& results) const {
  const auto has_score = [](const Result& result) { return result.grade.score().has_value(); };
  if (std::ranges::all_of(results, has_score)) return;
  Report earlier = load_or_empty(student_report_file(folder_, student));
  if (earlier.course && earlier.course->partial) return;
  for (Result& result : results) {
    for (Result& before : earlier.results) {
      if (result.grade.score() || !before.grade.raw_score() || before.problem != result.problem) {
        continue;
      }
      before.grading.kept = true;
      before.hints = result.hints;
      const double kept = before.grade.raw_score().value_or(0);
      // Only the raw score is kept, because overrides and deadlines may have changed since.
      apply_policy({}, present_lateness(result.grading, before.grading), before);
      // A grade for another file, or on another scale, is kept but must not be given out.
      const bool same_file =
          before.verdict != Verdict::MISSING &&
          (result.source_hash.empty() || result.source_hash == before.source_hash);
      if (!same_file || before.grade.max_score() != result.grade.max_score()) {
        student.unsettled = true;
      }
      student.notices.push_back(
          {result.problem, fmt::format("The earlier score, {}, was kept", format_number(kept)),
           "It will be replaced once the judge works again."});
      result = before;
    }
  }
}

void ClassFolder::store_student(const Environment& environment, const ClassRecord& course,
                                const Student& student, const std::vector<Result>& results,
                                const render::Neighbours& neighbours) const {
  Report own{environment, results,
             ClassRecord{.title = course.title,
                         .layout = course.layout,
                         .deadline = course.deadline,
                         .max_total = course.max_total,
                         .partial = course.partial,
                         .problems = course.problems,
                         .students = {student},
                         .marks = course.marks,
                         .has_reviews = true}};
  copies_->remember(student, results);
  const fs::path file = student_report_file(folder_, student);
  remove_unfinished_files(file.parent_path());
  report_in(file.parent_path()).write(render::to_yaml(own));
  page_at(file.parent_path() / "feedback.html").write(render::feedback_page(own));
  page_at(file.parent_path() / "review.html").write(render::review_page(own, neighbours));
}

void ClassFolder::store_sources(const ClassProblem& problem, const Student& student,
                                const SourceBytes& files) const {
  if (owns_sources_) write_sources(sources_folder(folder_, problem, student), files);
}

void ClassFolder::finish(Report& report, ClassRecord course) const {
  course.has_reviews = true;
  if (!owns_sources_) {
    course.notices.push_back(
        {.text = "The folder sources/ was not made by Gauntlet, or holds this "
                 "run's input, so the graded files were not copied there or compared",
         .remedy = "Move it away, or name another folder with --out."});
  }
  add_class_notices(report, course);
  {
    const Report earlier = load_or_empty(folder_ / "report.yaml");
    compare_with_earlier(earlier, report, course);
    if (owns_sources_ && completeness_of(course) == 2) remove_old_sources(folder_, earlier, course);
  }
  write_new_cases(folder_, inputs_, report, course);
  write_class_tables(folder_, report, course, inputs_);
  copies_->compare(folder_, inputs_, owns_sources_, report, course);
  page_at(folder_ / "index.html").write(render::overview_page(report, course));
  write_feedback_zip(folder_, report, course, inputs_);
  report.course = std::move(course);
  report_in(folder_).write(render::to_yaml(report));
}

fs::path student_report_file(const fs::path& class_folder, const Student& student) {
  return class_folder / "students" / student.folder / "report.yaml";
}

fs::path sources_folder(const fs::path& class_folder, const ClassProblem& problem,
                        const Student& student) {
  return class_folder / "sources" / problem_folder_name(problem.name) / student.folder;
}

Result without_details(Result result) {
  result.sources = std::vector<SourceFile>();
  for (GroupResult& group : result.groups) group.cases = std::vector<CaseResult>();
  std::string().swap(result.compiler_output);
  result.counterexample.reset();
  return result;
}

bool has_judge_error(const Report& report) {
  return std::ranges::any_of(report.results, [](const Result& result) {
    return !result.grade.score() || result.grading.kept;
  });
}

}  // namespace gauntlet::grading
