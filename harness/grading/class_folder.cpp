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

#include "grading/gradebook.hpp"
#include "grading/lms/lms_table.hpp"
#include "grading/policy.hpp"
#include "render/pages/pages.hpp"
#include "render/yaml_report.hpp"
#include "support/interrupt.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

// Most files of a regrade are as they were, and replacing one costs a flush to disk.
void write_if_changed(const fs::path& file, const std::string& bytes) {
  if (!fs::is_regular_file(file) || read_file_start(file, bytes.size() + 1) != bytes) {
    write_file_atomically(file, bytes);
  }
}

std::optional<Report> load_if_sound(const fs::path& file) {
  try {
    return render::load_report(file);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// What a killed run was in the middle of writing.
void remove_partial_files(const fs::path& folder) {
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(".gauntlet-") && name.ends_with(".part")) fs::remove(entry.path());
  }
}

// A run that failed before it had opened the attempts knows nothing of their times.
Lateness present_lateness(const Grading& now, const Grading& earlier) {
  const Grading& known = now.submitted.empty() && now.lateness.empty() ? earlier : now;
  return {.submitted = known.submitted, .percent = known.late_percent, .words = known.lateness};
}

void add_changes(const Student& student, std::span<const Result> results, const Student& earlier,
                 std::span<const Result> earlier_results, std::vector<ScoreChange>& changes) {
  const std::size_t known = changes.size();
  for (const Result& result : results) {
    for (const Result& before : earlier_results) {
      if (before.problem != result.problem || before.grade.score() == result.grade.score())
        continue;
      changes.push_back({student.id, result.problem, before.grade.score(), result.grade.score()});
    }
  }
  if (changes.size() == known && earlier.total != student.total) {
    changes.push_back({student.id, "", earlier.total, student.total});
  }
}

void compare_with_earlier(const Report& earlier, const Report& report, ClassRecord& course) {
  if (!earlier.course) return;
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
  ids.reserve(left.size());
  for (const auto& [id, index] : left) ids.push_back(id);
  course.notices.push_back(
      {.text = "In the last run but not in this one: " + excerpt(join(ids, ", "), 300),
       .remedy = "Their folders under students/ were left as they were."});
}

}  // namespace

ClassFolder::ClassFolder(fs::path folder, const std::function<void()>& on_wait)
    : folder_(std::move(folder)) {
  std::error_code error;
  // It will hold everyone's grades, the hidden cases' answers and the seed.
  if (fs::create_directories(folder_, error)) fs::permissions(folder_, fs::perms::owner_all, error);
  fs::create_directories(folder_ / "students", error);
  if (error) {
    throw InputError(folder_, "cannot be made: " + error.message(),
                     "Name another folder with --out.");
  }
  lock_ = open_file(folder_ / ".lock", O_RDWR | O_CREAT);
  // A file system without locks gives another error, and is used all the same.
  for (bool told = false; ::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;) {
    if (!std::exchange(told, true)) on_wait();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    check_interrupt();
  }
  remove_partial_files(folder_);
}

void ClassFolder::keep_earlier_grades(Student& student, std::vector<Result>& results) const {
  const auto has_score = [](const Result& result) { return result.grade.score().has_value(); };
  if (std::all_of(results.begin(), results.end(), has_score)) return;
  Report earlier = load_if_sound(student_report_file(folder_, student)).value_or(Report{});
  for (Result& result : results) {
    for (Result& before : earlier.results) {
      if (result.grade.score() || !before.grade.raw_score() || before.problem != result.problem) {
        continue;
      }
      before.grading.kept = true;
      const double kept = before.grade.raw_score().value_or(0);
      // Only the judge's score is kept: an override may have gone, and a deadline moved.
      apply_policy({}, present_lateness(result.grading, before.grading), before);
      // A grade for another file, or on another scale, is better than none but not for giving out.
      const bool same_file =
          before.verdict != Verdict::MISSING &&
          (result.source_hash.empty() || result.source_hash == before.source_hash);
      if (!same_file || before.grade.max_score() != result.grade.max_score())
        student.unsettled = true;
      student.notices.push_back(
          {result.problem, fmt::format("The earlier score, {}, was kept", format_number(kept)),
           "It will be replaced once the judge works again."});
      result = before;
    }
  }
}

void ClassFolder::store_student(const Environment& environment, const ClassRecord& course,
                                const Student& student, const std::vector<Result>& results) const {
  Report own{environment, results,
             ClassRecord{.title = course.title,
                         .layout = course.layout,
                         .deadline = course.deadline,
                         .max_total = course.max_total,
                         .problems = course.problems,
                         .students = {student}}};
  const fs::path file = student_report_file(folder_, student);
  remove_partial_files(file.parent_path());
  write_if_changed(file, render::to_yaml(own));
  write_if_changed(file.parent_path() / "feedback.html", render::feedback_page(own));
}

void ClassFolder::finish(Report& report, ClassRecord course) const {
  if (const auto earlier = load_if_sound(folder_ / "report.yaml")) {
    compare_with_earlier(*earlier, report, course);
  }
  write_if_changed(folder_ / "gradebook.csv", gradebook_csv(report, course));
  for (const Lms& lms : lms_table()) {
    if (lms.upload_file.empty()) continue;
    const fs::path file = folder_ / lms.upload_file;
    if (course.sheet && course.sheet->lms == lms.name) {
      write_if_changed(file, lms_import_csv(course, *course.sheet));
    } else {
      // One from an earlier run would hold grades that are out of date.
      fs::remove(file);
    }
  }
  write_if_changed(folder_ / "index.html", render::overview_page(report, course));
  report.course = std::move(course);
  write_file_atomically(folder_ / "report.yaml", render::to_yaml(report));
}

fs::path student_report_file(const fs::path& class_folder, const Student& student) {
  return class_folder / "students" / student.folder / "report.yaml";
}

Result without_details(Result result) {
  for (GroupResult& group : result.groups) group.cases = std::vector<CaseResult>();
  std::string().swap(result.compiler_output);
  result.counterexample.reset();
  return result;
}

bool has_judge_error(const Report& report) {
  return std::any_of(report.results.begin(), report.results.end(), [](const Result& result) {
    return !result.grade.score() || result.grading.kept;
  });
}

}  // namespace gauntlet::grading
