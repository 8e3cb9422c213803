// The folder that a class is graded into, with each student's files and the class's own.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <vector>

#include "grading/copy_finder.hpp"
#include "grading/graded_sources.hpp"
#include "model/result.hpp"
#include "render/pages/pages.hpp"
#include "support/file.hpp"

namespace gauntlet::grading {

// Only one run at a time has the folder, and every file in it is replaced atomically.
class ClassFolder {
 public:
  // Waits for any other run to end, after calling `on_wait`. `inputs` are as for an Output.
  ClassFolder(fs::path folder, std::set<fs::path> inputs, const std::function<void()>& on_wait);

  // Call this before any student is graded. It throws an InputError if the run would replace a file
  // that Gauntlet did not write. A run that leaves out cases or students never replaces a more
  // complete grading: its path() becomes the subfolder partial/ instead.
  void prepare(const ClassRecord& course);
  const fs::path& path() const { return folder_; }
  const fs::path& root() const { return root_; }

  // Replaces each result that has no score by the result of an earlier run, if the folder has one.
  void keep_earlier_grades(Student& student, std::vector<Result>& results) const;
  // Writes the student's full report, their feedback page and the teacher's page about them.
  // Several threads may call this and store_sources at once.
  void store_student(const Environment& environment, const ClassRecord& course,
                     const Student& student, const std::vector<Result>& results,
                     const render::Neighbours& neighbours) const;
  void store_sources(const ClassProblem& problem, const Student& student,
                     const SourceBytes& files) const;
  // Adds `course` and the scores that moved to the report, and writes it with the gradebook and the
  // overview. report.yaml is written last.
  void finish(Report& report, ClassRecord course) const;

 private:
  fs::path root_;
  fs::path folder_;
  std::set<fs::path> inputs_;
  Fd lock_;
  bool owns_sources_ = false;  // The folder sources/ may be written.
  std::unique_ptr<CopyFinder> copies_ = std::make_unique<CopyFinder>();
};

fs::path student_report_file(const fs::path& class_folder, const Student& student);
fs::path sources_folder(const fs::path& class_folder, const ClassProblem& problem,
                        const Student& student);

// Removes the cases, the sources, the compiler's output and the counterexample, which only the
// student's own report holds. This keeps the report of a large class small. A fix stays, because
// the overview shows it.
Result without_details(Result result);
// Says whether the judge failed on any result, even one whose earlier grade was kept.
bool has_judge_error(const Report& report);

}  // namespace gauntlet::grading
