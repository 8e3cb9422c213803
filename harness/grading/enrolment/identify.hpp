// Finds the students on a roster that a submission is from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grading/enrolment/download.hpp"
#include "grading/intake/roster.hpp"
#include "grading/intake/words.hpp"

namespace gauntlet::grading {

using People = std::set<std::size_t>;  // indexes into the roster

// How a submission's label fits the people that were found for it.
enum class Fit : std::uint8_t {
  sure,         // It fits one student and nobody else.
  partial,      // The same, but some of its words are not explained.
  team,         // It is the work of them all.
  team_member,  // The LMS's number is that student's, and the name is their team's.
  ambiguous,    // It is from one or more of them.
  doubtful,     // They only nearly fit, if there are any. It may be from anybody.
};

struct Identification {
  People people;
  Fit fit = Fit::doubtful;
};

// Looks up submissions in a roster. The LMS's own number decides where the roster has it. Otherwise
// every id and name that the download gives is looked up, and they must agree. Only if none is
// known are the words of the label searched for ids and names.
class RosterIndex {
 public:
  // The roster must outlive the index. The download shows which words all labels have.
  explicit RosterIndex(const Roster& roster, const Download& download = {});

  Identification identify(const Submission& submission) const;
  // Returns the students who have this id or, if there are none, this name.
  People named(const std::string& text) const;
  // Returns the members of the group of exactly this name.
  People group(const std::string& name) const;
  // Returns the only student whose id or name is spelled exactly so. Names count only if the
  // download spells all as the roster does, since it might have "Li Wei" for "Wei Li".
  std::optional<std::size_t> holder_of(const std::string& label) const;

 private:
  using Lookup = std::map<std::string, People>;

  void note_labels(const Download& download);
  bool has_known_id(const Submission& submission) const;
  bool has_other_id(const Submission& submission, const RosterEntry& person) const;
  People fitting(const std::string& label) const;
  Identification identify_team(const Submission& submission) const;
  Identification identify_person(const Submission& submission) const;
  Identification identify_by_number(const Submission& submission) const;
  Identification identify_by_words(const std::string& label) const;
  Fit fit_within(const std::vector<Word>& words, std::size_t person) const;

  const Roster& roster_;
  bool same_lms_;
  Lookup by_lms_id_;
  Lookup by_exact_id_;
  Lookup by_id_;
  Lookup by_id_letters_;
  Lookup by_bare_number_;
  Lookup by_exact_name_;
  Lookup by_name_;
  Lookup by_name_part_;
  Lookup by_group_;
  std::map<std::string, std::set<std::string>> groups_by_letters_;
  std::set<std::string> common_words_;  // in most labels, as "lab" is in "lab1-alice"
  bool labels_name_people_ = false;     // some label is a student's, and no group's
  bool keeps_names_ = true;             // no label spells a student's name in another way
  bool has_same_numbers_ = true;        // no label has a student's name beside another's number
  bool has_same_ids_ = false;           // the roster knows an id of some submission
  std::size_t with_unknown_ids_ = 0;    // the number of submissions that have only other ids
};

}  // namespace gauntlet::grading
