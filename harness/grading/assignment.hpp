// The assignment file, assignment.yaml, as plain values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/class_record.hpp"
#include "model/fix.hpp"
#include "model/problem.hpp"
#include "support/encoding/decode.hpp"
#include "support/tables/times.hpp"

namespace gauntlet::grading {

// One problem of an assignment, with what the assignment says about it.
struct AssignedProblem {
  std::string location;  // for load_problem
  std::string name;      // replaces the problem's own, if given
  double weight = 1;
  std::vector<std::string> patterns;   // for the students' file names
  std::vector<std::string> languages;  // its own, else the assignment's
  bool as_plain = false;               // for load_problem
};

// The penalties for late work, as percentages of the raw score. A day or an hour counts as soon as
// it has begun.
struct LatePolicy {
  double grace_minutes = 0;
  double percent = 0;
  double percent_per_day = 0;
  double percent_per_hour = 0;
  double max_percent = 100;
  std::optional<double> zero_after_days;

  bool operator==(const LatePolicy&) const = default;
};

enum class CountedAttempt : std::uint8_t { last, first, best, last_on_time };
inline std::vector<std::string> names_of(CountedAttempt /*tag*/) {
  return {"last", "first", "best", "last-on-time"};
}

// A student or a problem as the file names it, with the line for messages.
struct Mention {
  std::string name;
  int line = 0;
};

struct Extension {
  Mention student;
  Instant until = 0;
};

struct Override {
  Mention student;
  Mention problem;  // empty for the total
  double score = 0;
  std::string reason;
};

struct AssignedAdjustment {
  Mention student;
  Adjustment adjustment;
};

// The teacher's statement of which file a student meant for a problem.
struct Choice {
  Mention student;
  Mention problem;
  std::string file;
};

// The teacher's statement of which student a submission belongs to.
struct Identity {
  Mention handed_in_as;
  std::string student;
};

struct Assignment {
  fs::path file;  // empty where the problems were given as options
  std::string title;
  std::vector<AssignedProblem> problems;
  bool strict = false;
  Hints hints = Hints::line;
  std::optional<std::string> seed;
  fs::path roster;
  fs::path times;
  std::string lms_column;
  std::vector<std::string> encodings = default_encodings();
  bool declares_encodings = false;  // the teacher wrote that list, so it is no guess

  std::string time_zone;
  std::optional<Instant> deadline;
  LatePolicy late;
  CountedAttempt attempt = CountedAttempt::last;
  std::vector<Extension> extensions;
  std::vector<Override> overrides;
  std::vector<Choice> choices;
  std::vector<Identity> identities;
  std::vector<AssignedAdjustment> adjustments;

  fs::path marks_file;            // empty if the teacher gives no marks or comments by hand
  std::vector<Mark> marks;        // with nothing given
  std::vector<fs::path> earlier;  // the graded folders of other classes, for similarity alone
};

// Loads an assignment. Paths in the file are relative to it, and are returned as absolute paths.
Assignment load_assignment(const fs::path& file);
// Makes an assignment of these problems, with equal weights and no deadline.
Assignment assignment_of(const std::vector<std::string>& problems);

// Applies the assignment's names, languages, encodings and strictness to its problems, which the
// caller has loaded in the same order. An override or choice that fits no problem is an InputError.
void apply_assignment(const Assignment& assignment, std::vector<Problem>& problems);

}  // namespace gauntlet::grading
