// Compares a program's output with the answer while it is being written, in bounded memory.
// Only `ending`, `numbers`, `vpl` and patterns need all of the output at once.
//
// Line ends: LF, CRLF and CR are alike wherever amounts of white space do not count. Where they do,
// the output's bytes count, but its LF matches any line end of the answer. The output need not
// repeat the answer's byte order mark.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/problem.hpp"
#include "model/result.hpp"
#include "support/content.hpp"

namespace gauntlet::judge {

struct Mismatch {
  std::optional<Difference> difference;  // a pattern that is not found has no place
  std::string message;                   // one line, with invisible differences made visible
};

// Nothing where the output is right. May stop reading `output` at the first difference.
// A tolerance on unordered lines is an InputError.
std::optional<Mismatch> compare(ByteSource& output, const Content& answer, const Comparison& rules);

// The same for a text that has a rule. `subject` names the text in messages: "the output".
std::optional<Mismatch> check_text(const std::string& text, const TextRule& rule,
                                   const Comparison& rules, const std::string& subject);

// All that the mode `numbers` sees of a text.
std::vector<std::string> numbers_in(std::string_view text);

}  // namespace gauntlet::judge
