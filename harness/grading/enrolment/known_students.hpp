// Without a roster, each label of a download is a student. This finds out which labels may be the
// same student, within one download and across several.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "grading/enrolment/enrol.hpp"
#include "grading/enrolment/identify.hpp"

namespace gauntlet::grading {

// A roster of the members, with their labels as ids.
Roster roster_of_labels(std::span<const ClassMember> members);

// The students of the downloads that were read before `download`. Each has an attempt.
class KnownStudents {
 public:
  KnownStudents(std::span<const ClassMember> members, const Download& download);
  KnownStudents(const KnownStudents&) = delete;
  KnownStudents& operator=(const KnownStudents&) = delete;

  // The fit is sure only for the same account of an LMS, or for a whole name or id that one student
  // has. Any other people are those whom the submission may be from.
  Identification find(const Submission& submission) const;
  // Whether an LMS has named some of them, so that a student may go by another name in an email.
  bool has_lms_names() const { return !by_account_.empty(); }

 private:
  Identification find_account(const Submission& submission, const std::string& lms) const;

  Roster roster_;
  RosterIndex index_;
  std::map<std::string, People> by_label_;
  std::map<std::string, People> by_key_;
  std::map<std::string, People> by_turned_name_;  // only for names that an LMS wrote
  std::map<std::string, People> by_account_;
  People in_download_;  // those whose account the download has too
};

// Unsettles the last member, who was made of `submission`, and the `people` who may have sent it.
void doubt_newcomer(const Submission& submission, const People& people,
                    std::vector<ClassMember>& members);

// Unsettles labels of one download that may belong to one student. `members` has an index into
// `enrolled.members` for each submission.
void doubt_split_students(const Download& download, const std::vector<std::size_t>& members,
                          Enrolled& enrolled);

}  // namespace gauntlet::grading
