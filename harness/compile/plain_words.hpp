// Explanations for a beginner, of what cannot be tolerated.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/lexer.hpp"
#include "source/sources.hpp"

namespace gauntlet::compile {

// Why these bytes are neither source nor a program that runs here: "It is a PDF document…".
std::optional<std::string> explain_foreign_file(std::string_view bytes);

// What the compiler's output means, if it is one of a few things that beginners often meet.
std::string explain_compile_error(const source::Sources& sources, source::Syntax syntax,
                                  const std::string& compiler_output);

// What in sources that do compile will probably make them fail.
std::vector<std::string> failure_hints(const source::Sources& sources, source::Syntax syntax,
                                       bool uses_files);

}  // namespace gauntlet::compile
