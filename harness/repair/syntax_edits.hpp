// Mends a program that does not compile because one token is missing, stray or misspelt.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "compile/program.hpp"
#include "source/lexer.hpp"
#include "source/sources.hpp"

namespace gauntlet::repair {

// Each is the sources with one token added, dropped or replaced, likeliest first. Lines keep their
// numbers.
std::vector<source::Sources> syntax_edits(const source::Sources& sources, source::Syntax syntax,
                                          const compile::Build& failed);

// Tries those edits, and goes on from one that moves the first error further down. Gives the
// sources that compile after the fewest edits that it finds. `has_time` is asked before each try.
std::optional<source::Sources> make_compile(
    const std::function<compile::Build(const source::Sources&)>& compile,
    const source::Sources& sources, source::Syntax syntax, int most_edits,
    const std::function<bool()>& has_time);

}  // namespace gauntlet::repair
