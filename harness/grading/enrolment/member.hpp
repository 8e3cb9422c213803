// One student of a class, with all that the downloads hold from them.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "grading/intake/layouts.hpp"
#include "grading/intake/roster.hpp"
#include "grading/policy.hpp"

namespace gauntlet::grading {

// A student who is to be graded, with their work and the terms on which it counts.
struct ClassMember {
  Student student;                  // their line in the gradebook, still without totals
  RosterEntry entry;                // made from the submission for someone who is not on the roster
  std::vector<std::string> labels;  // of their submissions
  std::vector<Upload> attempts;     // the earliest first, once join_attempts has run
  std::vector<std::string> unread_times;  // of their attempts, as the LMS wrote them
  Terms terms;                            // list_class fills these in
};

// Makes a student of a submission, for someone who is on no roster.
ClassMember member_of(const Submission& submission);
// Adds a submission to the student's attempts from `download`, which must be their last ones.
// Submissions without times cannot be put in order, so their files become one attempt.
void give_to(ClassMember& member, const Submission& submission, const std::string& download);

// Keeps each label, notice and unread time once, since two downloads may have given the same.
void drop_repeats(ClassMember& member);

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

}  // namespace gauntlet::grading
