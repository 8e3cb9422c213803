// Finds whose each submission of a download is, from its own label and from those of the others.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/enrolment/identify.hpp"

namespace gauntlet::grading {

// Returns the label with the LMS's number or the section added, which tells namesakes apart.
std::string full_label(const Submission& submission);

// Returns one identification for each submission. What `identities` says always wins.
std::vector<Identification> find_owners(const Download& download, const Roster& roster,
                                        const std::map<std::string, std::string>& identities);

}  // namespace gauntlet::grading
