// Decides from their outputs whether a program makes the mistake of a known wrong solution.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "explain/trials.hpp"

namespace gauntlet::explain {

// What a program did on one input, without its spacing and its letter case.
struct Behaviour {
  Verdict verdict = Verdict::AC;    // AC also where only those are wrong
  std::vector<std::string> pieces;  // words and numbers; a long output is one hash

  bool operator==(const Behaviour&) const = default;
};
void fields(auto& visit, Behaviour& behaviour) {
  visit("verdict", behaviour.verdict);
  visit("pieces", behaviour.pieces);
}

// One for each input. All lists that are compared have the same inputs in the same order.
using Behaviours = std::vector<Behaviour>;

Behaviour loose_behaviour(const Trial& trial);
// The pieces of the right answer.
Behaviour answer_behaviour(const Trial& trial);
// For the submission. Its prompts and labels are left out too: these are the words that are in all
// its outputs, and in no answer.
Behaviours loose_behaviours(const std::vector<Trial>& evidence, bool& has_prompts);

// Whether both are wrong in the same way in at least one place.
bool share_a_wrong_value(const Behaviour& answer, const Behaviour& own, const Behaviour& known);

struct KnownBehaviours {
  std::string mistake;
  Behaviours behaviours;
};

// The sentence for one or two of these mistakes, or nothing if the evidence is not clear.
std::string name_mistakes(const Behaviours& own, const std::vector<KnownBehaviours>& known);

// A shortcut in a program takes away some of what its mistake does. Each of its numbers then lies
// between the right one and that of the known solution, and otherwise this gives nothing. The
// overlap is large if four in five of its wrong numbers are the same in both.
enum class Overlap : std::uint8_t { small, large };
std::optional<Overlap> overlap_within(const Behaviours& answers, const Behaviours& own,
                                      const Behaviours& known);

}  // namespace gauntlet::explain
