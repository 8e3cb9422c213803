// Finds whose each submission of a download is, from its own label and from those of the others.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "grading/enrolment/identify.hpp"

namespace gauntlet::grading {

// Returns the label with the LMS's number or the section added, which tells namesakes apart.
std::string full_label(const Submission& submission);

// The account that each student has with an LMS, by the student and the name of the LMS.
using Accounts = std::map<std::pair<People, std::string>, std::string>;

// Returns one identification for each submission. What `identities` says always wins. `accounts`
// are those that other downloads have shown, and this download's are added.
std::vector<Identification> find_owners(const Download& download, const Roster& roster,
                                        const std::map<std::string, std::string>& identities,
                                        Accounts& accounts);

}  // namespace gauntlet::grading
