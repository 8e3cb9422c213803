// A public case as labelled texts. The pages, the plain files and the self-check all show these.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/problem.hpp"

namespace gauntlet::course_ci {

struct CasePart {
  std::string label;
  Content content;
  std::string ending;  // of its plain file: ".in"
};

// The command, the files and the input.
std::vector<CasePart> given_parts(const Problem& problem, const Case& test);
// The output, standard error, the written files and the exit code.
std::vector<CasePart> expected_parts(const Case& test);

// The start of a part, to be shown.
struct PartText {
  std::string text;
  bool is_cut = false;
  bool is_binary = false;  // then there is no text
};
PartText start_of(const Content& content, std::size_t most_bytes);

}  // namespace gauntlet::course_ci
