// C and C++ with every branch of each #if. source::Code guesses which branches are compiled, but a
// teacher's flags or a header may define any macro.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/lexer.hpp"

namespace gauntlet::judge::c_tests {

// Without comments.
std::vector<source::Token> all_tokens(std::string_view text);

// `change` gives a token's new text, or nothing to keep it.
std::string with_changed_tokens(
    std::string_view text,
    const std::function<std::optional<std::string>(const source::Token&)>& change);

// The first line under an #if, other than `#if 0`, on which a word that fits is followed by "(".
// It is 0 if there is none.
int first_conditional_call(std::string_view text,
                           const std::function<bool(std::string_view)>& fits);

}  // namespace gauntlet::judge::c_tests
