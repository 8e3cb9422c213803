// Finds the students on a roster that a submission is from.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/enrolment/download.hpp"
#include "grading/intake/roster.hpp"
#include "grading/intake/words.hpp"

namespace gauntlet::grading {

// The students that a submission may be from, and how well its label fits them.
struct Identification {
  std::set<std::size_t> people;  // indexes into the roster
  bool is_team = false;          // several people are meant, rather than one of them
  bool is_doubtful = false;      // they only nearly fit
  bool is_partial = false;       // words of the label are left unexplained
  bool by_number_alone = false;  // the LMS's number is theirs, but the name beside it is not
};

// Looks up submissions in a roster. It tries the strongest evidence first: the name of a team, the
// LMS's own number, an id that the download gives, and a label that is exactly an id or a name.
// After those it searches the words of the label for ids and names. A weak match is marked in the
// Identification, so that the teacher is told.
class RosterIndex {
 public:
  // The roster and the download must outlive the index.
  RosterIndex(const Roster& roster, const Download& download);

  Identification identify(const Submission& submission) const;
  // Returns the students who have this id or, if there are none, this name.
  std::set<std::size_t> named(const std::string& text) const;

 private:
  using People = std::set<std::size_t>;
  using Lookup = std::map<std::string, People>;

  Identification identify_by_words(const std::string& label) const;
  Identification identify_by_number(const Submission& submission, const People& by_name) const;
  bool explains(const RosterEntry& person, std::vector<Word> words) const;

  const Roster& roster_;
  bool same_lms_;
  Lookup by_lms_id_;
  Lookup by_id_;
  Lookup by_id_letters_;
  Lookup by_bare_number_;
  Lookup by_name_;
  Lookup by_group_;
  std::set<std::string> common_words_;  // in most labels, as "lab" is in "lab1-alice"
};

}  // namespace gauntlet::grading
