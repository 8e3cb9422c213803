// Notices a program that does not always do the same on one input. Its score is then partly luck.
#pragma once

#include <string>
#include <vector>

#include "judge/context.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

// Whether two runs on one case show that the program varies. Time and memory always vary a little,
// so a run that passed a limit shows nothing.
bool show_variation(const CaseResult& one, const CaseResult& other);

// Remembers that the program was seen to vary under these rules, as rules_key names them.
void note_variation(Store& store, const std::string& rules);

// Whether the program was ever seen to vary. If that is not known yet, some of the cases that it
// failed are run again. Those runs change no verdict.
bool varies(const Context& context, const Problem& problem, const compile::Program& program,
            const std::vector<std::vector<CaseResult>>& results);

// Adds the flag that tells the teacher, unless the result has it.
void flag_variation(Result& result);
bool has_variation_flag(const Result& result);

}  // namespace gauntlet::judge
