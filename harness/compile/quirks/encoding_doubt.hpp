// Tells which failures a wrong guess at a source's encoding could cause.
#pragma once

#include <optional>
#include <string_view>

#include "compile/program.hpp"
#include "source/lexer.hpp"

namespace gauntlet::compile {

// `text` is the source as the compiler gets it. There is no doubt if only its comments have
// characters beyond ASCII.
std::optional<Doubt> encoding_doubt(std::string_view text, source::Syntax syntax);

}  // namespace gauntlet::compile
