// Joins a download with the roster, which gives everyone who gets a row in the gradebook.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "grading/enrolment/download.hpp"
#include "grading/intake/roster.hpp"
#include "grading/policy.hpp"

namespace gauntlet::grading {

// A student who is to be graded, with their work and the terms on which it counts.
struct ClassMember {
  Student student;                  // their line in the gradebook, still without totals
  RosterEntry entry;                // made from the submission for someone who is not on the roster
  std::vector<std::string> labels;  // of their submissions
  std::vector<Upload> attempts;     // the earliest first
  std::vector<std::string> unread_times;  // of their attempts, as the LMS wrote them
  Terms terms;                            // list_class fills these in
};

// A class after each part of its download has gone to its students, or been reported.
struct Enrolled {
  std::vector<ClassMember> members;  // those on the roster in its order, then others; ids differ
  std::vector<Notice> notices;
  std::vector<std::string> unowned_files;  // loose programs, which may be anybody's
  bool by_teams = false;                   // the LMS gives one member's grade to a whole team
};

// `identities` gives the roster's id or group for a label or a full label; an unknown one is an
// InputError.
Enrolled enrol(const Download& download, const Roster* roster,
               const std::map<std::string, std::string>& identities = {});

// Tells the teacher why a student's grade is not final.
void unsettle(Student& student, Notice notice);

// Finds the members of a class by whatever a teacher calls them.
class MemberIndex {
 public:
  explicit MemberIndex(const std::vector<ClassMember>& members);

  // Searches by id first, and then by any other id, name or label.
  std::vector<std::size_t> find(const std::string& text) const;

 private:
  std::map<std::string, std::size_t> by_id_;
  std::map<std::string, std::vector<std::size_t>> by_other_;
};

enum class KnownTimes : std::uint8_t { keep, replace };

// Gives each student on the list the time of their last attempt. In the teacher's own list, a time
// that cannot be read, or a student who is not in the class, is an InputError.
void apply_times(const Roster& times, const std::string& zone, KnownTimes known,
                 std::vector<ClassMember>& members);

}  // namespace gauntlet::grading
