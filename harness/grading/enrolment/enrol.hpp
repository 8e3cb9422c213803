// Joins the downloads with the roster, which gives everyone who gets a row in the gradebook.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/enrolment/download.hpp"
#include "grading/enrolment/member.hpp"

namespace gauntlet::grading {

// A class after each part of its downloads has gone to its students, or been reported.
struct Enrolled {
  std::vector<ClassMember> members;  // those on the roster in its order, then others; ids differ
  std::vector<Notice> notices;
  std::vector<std::string> unowned_files;  // loose programs, which may be anybody's
  bool by_teams = false;                   // the LMS gives one member's grade to a whole team
  bool has_teams = false;                  // some submission is named after a group
};

// `identities` gives the roster's id or group for a label or a full label; an unknown one is an
// InputError. A student's attempts are listed download by download.
Enrolled enrol(const std::vector<Download>& downloads, const Roster* roster,
               const std::map<std::string, std::string>& identities = {});

}  // namespace gauntlet::grading
