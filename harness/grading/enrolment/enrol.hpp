// Joins a download with the roster: everyone who gets a row in the gradebook.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "grading/enrolment/download.hpp"
#include "grading/intake/roster.hpp"

namespace gauntlet::grading {

struct Entrant {
  RosterEntry person;
  std::vector<std::string> labels;  // of the hand-ins
  std::vector<Upload> attempts;     // the earliest first
  std::vector<Notice> notices;
  bool unsettled = false;  // a hand-in may be theirs, but was not given to them
};

// The label with the LMS's number, which tells namesakes apart.
std::string full_label(const Submission& submission);

// Those on the roster in its order, then the hand-ins of others. All ids differ. `identities`
// gives the roster's id for a label or a full label; an unknown one is an InputError.
std::vector<Entrant> enrol(const Download& download, const Roster* roster,
                           const std::map<std::string, std::string>& identities = {});

// Finds entrants by what a teacher calls them.
class EntrantIndex {
 public:
  explicit EntrantIndex(const std::vector<Entrant>& entrants);

  // By id if that fits, else by another id, name or label.
  std::vector<std::size_t> find(const std::string& text) const;

 private:
  std::map<std::string, std::size_t> by_id_;
  std::map<std::string, std::vector<std::size_t>> by_other_;
};

enum class KnownTimes : std::uint8_t { keep, replace };

// Gives each student on the list the time of their last attempt. In the teacher's own list, a time
// that cannot be read, or a student who is not in the class, is an InputError.
void apply_times(const Roster& times, const std::string& zone, KnownTimes known,
                 std::vector<Entrant>& entrants);

}  // namespace gauntlet::grading
