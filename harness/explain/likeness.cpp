#include "explain/likeness.hpp"

#include <algorithm>
#include <set>

#include "explain/symptoms.hpp"
#include "support/hash.hpp"

namespace gauntlet::explain {
namespace {

using Pieces = std::vector<std::string>;

Pieces shortened(Pieces pieces) {
  constexpr std::size_t kMostPieces = 400;
  return pieces.size() > kMostPieces ? Pieces{Key().add_all(pieces).hex()} : std::move(pieces);
}

Behaviour behaviour_with(const Trial& trial, Pieces pieces) {
  if (trial.result.verdict != Verdict::WA) return {trial.result.verdict};
  if (pieces == pieces_of(lowercase(trial.expected))) return {};
  return {Verdict::WA, shortened(std::move(pieces))};
}

// Drops the number of a label such as "Case #2:", which stands before the answer in its line.
std::string without_label_numbers(const std::string& output) {
  std::string text;
  for (std::string line : split_lines(output)) {
    const std::size_t colon = line.find(':');
    const std::size_t number = line.substr(0, colon).find_last_not_of("0123456789") + 1;
    if (colon != std::string::npos && number > 0) line.erase(number, colon - number);
    text += line + "\n";
  }
  return text;
}

// Whether these wrong outputs are too special to be the same by chance. Many unrelated programs
// print nothing, or a constant, or 0 and 1.
bool is_telling(const std::set<Pieces>& outputs) {
  const auto is_special = [](const Pieces& pieces) {
    return std::ranges::any_of(pieces,
                               [](const auto& piece) { return piece != "0" && piece != "1"; });
  };
  return std::ranges::count_if(outputs, is_special) >= 3;
}

// Whether the program does what `one` does wherever `other` is right.
bool acts_as_one_where_other_is_right(const Behaviours& own, const Behaviours& one,
                                      const Behaviours& other) {
  std::set<Pieces> shown;
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (other[i].verdict != Verdict::AC) continue;
    if (own[i] != one[i]) return false;
    if (own[i].verdict == Verdict::WA) shown.insert(own[i].pieces);
  }
  return is_telling(shown);
}

// The pieces of a right run are those of the answer.
const Pieces& printed_by(const Behaviour& behaviour, const Behaviour& answer) {
  return behaviour.verdict == Verdict::AC ? answer.pieces : behaviour.pieces;
}

bool lies_between(const std::string& own, const std::string& right, const std::string& known) {
  if (own == known) return true;
  const auto value = parse_integer(own);
  const auto one_end = parse_integer(right);
  const auto other_end = parse_integer(known);
  return value && one_end && other_end && *value >= std::min(*one_end, *other_end) &&
         *value <= std::max(*one_end, *other_end);
}

}  // namespace

Behaviour loose_behaviour(const Trial& trial) {
  return behaviour_with(trial, pieces_of(lowercase(trial.actual)));
}

Behaviour answer_behaviour(const Trial& trial) {
  return {Verdict::AC, shortened(pieces_of(lowercase(trial.expected)))};
}

Behaviours loose_behaviours(const std::vector<Trial>& evidence, bool& has_prompts) {
  const bool answers_have_labels = std::ranges::any_of(
      evidence, [](const Trial& trial) { return contains(trial.expected, ":"); });
  std::vector<Pieces> outputs;
  std::optional<std::set<std::string>> prompts;
  for (const Trial& trial : evidence) {
    const Pieces& pieces = outputs.emplace_back(pieces_of(
        lowercase(answers_have_labels ? trial.actual : without_label_numbers(trial.actual))));
    const std::set<std::string> words(pieces.begin(), pieces.end());
    if (!prompts) prompts = words;
    std::erase_if(*prompts,
                  [&](const auto& word) { return !words.contains(word) || parse_number(word); });
  }
  has_prompts = false;
  if (!prompts) return {};
  for (std::size_t i = 0; i < evidence.size() && !prompts->empty(); ++i) {
    for (const std::string& piece : pieces_of(lowercase(evidence[i].expected))) {
      prompts->erase(piece);
    }
  }
  has_prompts = !prompts->empty();
  Behaviours behaviours;
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    std::erase_if(outputs[i], [&](const std::string& piece) { return prompts->contains(piece); });
    behaviours.push_back(behaviour_with(evidence[i], std::move(outputs[i])));
  }
  return behaviours;
}

bool share_a_wrong_value(const Behaviour& answer, const Behaviour& own, const Behaviour& known) {
  if (own.verdict != Verdict::WA || known.verdict != Verdict::WA) return false;
  for (std::size_t i = 0;
       i < std::min({answer.pieces.size(), own.pieces.size(), known.pieces.size()}); ++i) {
    if (own.pieces[i] == known.pieces[i] && own.pieces[i] != answer.pieces[i]) return true;
  }
  return own == known;
}

std::string name_mistakes(const Behaviours& own, const std::vector<KnownBehaviours>& known) {
  std::set<std::string> sentences;
  for (const KnownBehaviours& one : known) {
    if (one.behaviours == own) sentences.insert(one.mistake);
  }
  const bool is_single = !sentences.empty();
  for (std::size_t i = 0; i < known.size() && !is_single; ++i) {
    for (std::size_t j = i + 1; j < known.size(); ++j) {
      const KnownBehaviours& one = known[i];
      const KnownBehaviours& other = known[j];
      if (one.mistake != other.mistake &&
          acts_as_one_where_other_is_right(own, one.behaviours, other.behaviours) &&
          acts_as_one_where_other_is_right(own, other.behaviours, one.behaviours)) {
        sentences.insert(one.mistake + " There is a second mistake: " + other.mistake);
      }
    }
  }
  return sentences.size() == 1 ? *sentences.begin() : "";
}

std::optional<Overlap> overlap_within(const Behaviours& answers, const Behaviours& own,
                                      const Behaviours& known) {
  std::set<Pieces> common;
  std::size_t same = 0;
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < own.size(); ++i) {
    const Pieces& right = answers[i].pieces;
    const Pieces& ours = printed_by(own[i], answers[i]);
    const Pieces& theirs = printed_by(known[i], answers[i]);
    if (ours.size() != right.size() || theirs.size() != right.size()) return std::nullopt;
    for (std::size_t j = 0; j < right.size(); ++j) {
      if (!lies_between(ours[j], right[j], theirs[j])) return std::nullopt;
      if (ours[j] == right[j]) continue;
      ++wrong;
      if (ours[j] != theirs[j]) continue;
      ++same;
      common.insert({ours[j]});
    }
  }
  return is_telling(common) && 5 * same >= 4 * wrong ? Overlap::large : Overlap::small;
}

}  // namespace gauntlet::explain
