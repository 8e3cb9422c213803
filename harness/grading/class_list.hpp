// Lists who is to be graded, on which files and on what terms, before anything is run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "grading/enrolment/enrol.hpp"

namespace gauntlet::grading {

struct ClassList {
  ClassRecord course;  // without students; its problems have no fingerprints
  std::vector<ClassMember> members;
  std::vector<fs::path> excluded;          // the teacher's own files, which are nobody's work
  std::vector<std::string> unowned_files;  // loose programs, which may be anybody's
  bool expects_times = false;              // a student without a submission time stands out
  bool has_late_marks = false;             // an LMS says which work in its download is late
  std::vector<std::string> downloads;      // their names
};

struct ClassSource {
  std::vector<fs::path> downloads;
  fs::path out;
  fs::path scratch;  // must outlive the list
  fs::path cache;
};

// Reads the downloads, the roster and the times, and checks whom the assignment mentions.
ClassList list_class(const Assignment& assignment, const std::vector<Problem>& problems,
                     const ClassSource& source);

// Leaves a student unsettled who has no program for a problem, if a file without an owner may be
// it.
void doubt_missing_work(const ClassList& list, std::span<const Result> results, Student& student);

}  // namespace gauntlet::grading
