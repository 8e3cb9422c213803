// A failing program, and the experiments that a diagnosis can make with it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/trusted_run.hpp"
#include "explain/trials.hpp"
#include "source/sources.hpp"

namespace gauntlet::explain {

struct Suspect {
  const source::Sources& sources;
  const std::string& language;
  const compile::Program& program;
};

source::Family family_of(Trials& trials, const Suspect& suspect);

// Builds these sources as the suspect's own were built.
compile::Build build_like(Trials& trials, const Suspect& suspect, const source::Sources& sources,
                          std::vector<std::string> extra_flags = {});

// Runs the program on the inputs of these trials, in their order, for about half a second. It stops
// at an input on which the program is slow.
std::vector<Trial> run_quickly(Trials& trials, compile::Program program,
                               const std::vector<Trial>& wanted);

// Runs the program on `input` under the rules of `like`, and judges nothing, so the input need not
// be valid. Gives the output, or nothing if the run takes much longer than `like` did.
std::optional<compile::Captured> run_unjudged(Trials& trials, const compile::Program& program,
                                              const Trial& like, const std::string& input);

// "line 4 (`sum += x;`)", with the file's name if there are several.
std::string describe_line(const source::Sources& sources, const std::string& file,
                          std::size_t number);
// Whether the text holds such a description.
bool describes_a_line(const std::string& text);

// The student's file that a compiler or a runtime means by this path.
std::optional<std::string> file_named(const source::Sources& sources, const fs::path& path);
// The student's files under the names that the compiler saw, without copies of the teacher's.
const source::Sources& own_files(const compile::Build& build, const Suspect& suspect);

}  // namespace gauntlet::explain
