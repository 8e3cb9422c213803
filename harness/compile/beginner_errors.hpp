// Explains, in words for a beginner, the common mistakes that no quirk's fix can make up for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compile/messages.hpp"
#include "source/language.hpp"
#include "source/sources.hpp"

namespace gauntlet::compile {

// Why these bytes are neither source nor a program that runs here: "It is a PDF document…".
std::optional<std::string> explain_foreign_file(std::string_view bytes);

// What the compiler's output means, if it is one of a few things that beginners often meet.
std::string explain_compile_error(const source::Sources& sources, const source::Language& language,
                                  const Messages& messages);

// The likely causes of a failure, for sources that do compile.
std::vector<std::string> failure_hints(const source::Sources& sources,
                                       const source::Language& language, bool uses_files);

}  // namespace gauntlet::compile
