// What an explanation holds, what it depends on, and how long a stored one stays true.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/teacher_files.hpp"
#include "model/result.hpp"

namespace gauntlet::explain {

struct Explanation {
  std::string diagnosis;
  std::optional<Counterexample> counterexample;
  std::string note;
  std::optional<Fix> fix;
  std::optional<SourceLine> suspect;
  // These hold ids of right programs: those that gave the counterexample's answer, and all that the
  // class had, if another class could lead to another explanation.
  std::vector<std::string> supporters;
  std::optional<std::vector<std::string>> made_with;
};

void fields(auto& visit, Explanation& explanation) {
  visit("diagnosis", explanation.diagnosis);
  visit("counterexample", explanation.counterexample);
  visit("note", explanation.note);
  visit("fix", explanation.fix);
  visit("suspect", explanation.suspect);
  visit("supporters", explanation.supporters);
  visit("made_with", explanation.made_with);
}

// A hash of what an explanation depends on besides the program, the class and the rules of judging.
// It reads sources, and runs nothing.
std::string explanation_basis(const Suite& suite, compile::TeacherFiles& files);

// The explanation as it stands with these right programs. A late submission must not have all of a
// class explained again, so it is nothing only if the class has changed much.
std::optional<Explanation> for_present_class(Explanation stored,
                                             const std::vector<std::string>& right_ids);

}  // namespace gauntlet::explain
