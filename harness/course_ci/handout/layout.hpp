// Where things lie in a handout. Paths are relative to its folder.
#pragma once

#include <string>

#include "model/problem.hpp"

namespace gauntlet::course_ci {

// It is named as in a bundle, so `grade` passes over it if a student submits the whole handout.
inline constexpr const char* kHandoutMachinery = ".gauntlet";
// What the self-check must know besides the public assignment, which lies beside it.
inline constexpr const char* kHandoutFacts = ".gauntlet/handout.yaml";
inline constexpr const char* kHandoutFormat = "gauntlet-handout/1";
// It has a folder for each problem, with the starter.
inline constexpr const char* kWorkFolder = "work";

inline fs::path pages_folder_of(const Problem& problem) {
  return fs::path("problems") / problem.name;
}

// The start of the name of each plain file of a case, relative to the problem's pages.
inline std::string sample_stem_of(const Group& group, const Case& test) {
  return "samples/" + label_of(group, test);
}

}  // namespace gauntlet::course_ci
