// The right programs that are most like the student's.
#pragma once

#include <span>
#include <vector>

#include "repair/repair.hpp"
#include "source/edits/edit.hpp"

namespace gauntlet::repair {

// It points into the donor's sources.
struct Lender {
  source::Tree tree;
  EditOrigin origin = EditOrigin::classmate;
};

// One file of each, the nearest first. Of programs that differ only in their names, one is taken.
std::vector<Lender> nearest_lenders(const source::Tree& student, const std::string& language,
                                    std::span<const Donor> donors);

std::vector<source::Edit> edits_from(std::span<const Lender> lenders, const source::Tree& student);

}  // namespace gauntlet::repair
