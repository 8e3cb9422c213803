// Explains a program that ran out of time, without waiting for its whole limit on each input.
#pragma once

#include "explain/search.hpp"

namespace gauntlet::explain {

// The program with this share of its time limit. A generous limit is no reason to wait longer than
// that share of the usual second.
compile::Program hurried(compile::Program program, const Limits& limits, double share);

// Like `search`. It first searches and shrinks under a small part of the time limit, which an
// endless loop passes as well, and tries only the result under the whole limit. If the program ends
// on that input, it is slow and not endless, and the usual search follows.
SearchOutcome search_for_endless_loop(Trials& trials, const compile::Program& program,
                                      const SearchOptions& options);

}  // namespace gauntlet::explain
