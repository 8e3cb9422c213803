// Opens a student's attempts, and chooses those that count for each problem.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "grading/grading_run.hpp"

namespace gauntlet::grading {

// An attempt whose archives stay unpacked for as long as any of its files may have to be tried.
struct OpenAttempt {
  explicit OpenAttempt(const fs::path& parent) : scratch(parent) {}

  TempDir scratch;
  Matching matching;
};

// What one attempt of a student holds for one problem.
struct ProblemAttempt {
  Match match;
  Lateness lateness;
  bool lacks_time = false;
  bool marked_late = false;
  std::size_t number = 0;  // from 0, in the order of time
  std::shared_ptr<const OpenAttempt> opened;
};

// The attempts at one problem.
struct CountedAttempts {
  // There is one, unless the best one counts. Attempts without a file for the problem count only if
  // no other does.
  std::vector<ProblemAttempt> counted;
  // The doubts about attempts that would have counted if their file were known.
  std::vector<Doubtful> passed_over;
  // A file of another attempt that the counted one may need, or that may be the real answer.
  std::string displaced;
};

// `attempts` are all of them, in the order of time.
CountedAttempts counted_attempts(const std::vector<ProblemAttempt>& attempts, CountedAttempt rule);

// Matches the student's files, and returns the attempts that may count for each problem. It adds
// notices and the account of the files to `student`.
std::vector<CountedAttempts> choose_attempts(const GradingRun& run, const ClassMember& member,
                                             Student& student);

}  // namespace gauntlet::grading
