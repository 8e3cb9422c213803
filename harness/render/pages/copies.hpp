// Shows the teacher which programs are alike. The words give evidence, and never accuse.
#pragma once

#include <string>

#include "render/pages/view.hpp"
#include "similarity/compare.hpp"

namespace gauntlet::render {

// Adds the values for the overview's partial {{>copies}}.
void add_copies(const Report& report, const ClassRecord& course, View& page);

// Returns the page that shows two programs side by side. It stands in a folder beside students/.
std::string pair_page(const std::string& problem, const similarity::Findings& found,
                      const similarity::ClosePair& close);

}  // namespace gauntlet::render
