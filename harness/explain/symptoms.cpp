#include "explain/symptoms.hpp"

#include <cctype>
#include <set>
#include <sstream>

namespace gauntlet::explain {
namespace {

using Tokens = std::vector<std::string>;

Tokens tokens_of(const std::string& text) {
  std::istringstream stream(text);
  Tokens tokens;
  for (std::string token; stream >> token;) tokens.push_back(token);
  return tokens;
}

// Whether the output is the answer with lines of text added. An added line must have a word that
// the answer lacks. An added line of only numbers does not count, because it may be a wrong answer.
bool has_extra_text(const Trial& trial) {
  const std::vector<std::string> wanted = normal_lines(trial.expected);
  const Tokens vocabulary = pieces_of(trial.expected);
  const std::set<std::string> known(vocabulary.begin(), vocabulary.end());
  std::size_t found = 0;
  bool any_text = false;
  for (const std::string& line : normal_lines(trial.actual)) {
    Tokens pieces = pieces_of(line);
    const bool has_text = std::erase_if(pieces, [&](const std::string& piece) {
                            return !parse_number(piece) && !known.contains(piece);
                          }) > 0;
    any_text |= has_text;
    const Tokens next = found < wanted.size() ? pieces_of(wanted[found]) : Tokens{};
    const bool ends_with_next = !next.empty() && pieces.size() >= next.size() &&
                                std::equal(next.rbegin(), next.rend(), pieces.rbegin());
    if (has_text ? ends_with_next : pieces == next) {
      ++found;
    } else if (!has_text && (found == 0 || line != wanted[found - 1])) {
      // A bare line may repeat what a line of debug text seemed to answer, but no more.
      return false;
    }
  }
  return any_text && found == wanted.size();
}

bool has_lines_out_of_order(const Trial& trial) {
  std::vector<std::string> expected = normal_lines(trial.expected);
  std::vector<std::string> actual = normal_lines(trial.actual);
  if (expected == actual) return false;
  std::ranges::sort(expected);
  std::ranges::sort(actual);
  return expected == actual;
}

bool differs_in_spacing_alone(const Trial& trial) {
  const Tokens expected = tokens_of(trial.expected);
  const Tokens actual = tokens_of(trial.actual);
  // "1 11" and "11 1" are other numbers, not other spaces.
  return expected.size() == actual.size() ? expected == actual
                                          : join(expected, "") == join(actual, "");
}

bool differs_in_case_alone(const Trial& trial) {
  return tokens_of(lowercase(trial.expected)) == tokens_of(lowercase(trial.actual));
}

// Only the marks that end a word count, because others may be part of a number or a picture.
bool differs_in_punctuation_alone(const Trial& trial) {
  const auto words_of = [](const std::string& text) {
    Tokens words = tokens_of(text);
    for (std::string& word : words) {
      const bool has_mark = word.size() > 1 && contains(".,:;!?", word.substr(word.size() - 1));
      const auto before = static_cast<unsigned char>(has_mark ? word[word.size() - 2] : 0);
      if (std::isalnum(before) != 0) word.pop_back();
    }
    return words;
  };
  return words_of(trial.expected) == words_of(trial.actual);
}

// Whether the two have the same tokens but for integers, of which there are some and all `relate`.
template <typename Relate>
bool integers_relate(const Trial& trial, const Relate& relate) {
  const Tokens expected = tokens_of(trial.expected);
  const Tokens actual = tokens_of(trial.actual);
  if (expected.size() != actual.size() || expected == actual) return false;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const auto right = parse_integer(expected[i]);
    const auto given = parse_integer(actual[i]);
    if (right && given ? !relate(*right, *given) : expected[i] != actual[i]) return false;
  }
  return true;
}

bool wraps_at_32_bits(const Trial& trial) {
  return integers_relate(trial, [](std::int64_t right, std::int64_t given) {
    return given == right || given == static_cast<std::int32_t>(right) ||
           (right > 0 && given == static_cast<std::uint32_t>(right));
  });
}

bool is_too_large_by_one(const Trial& trial) {
  return integers_relate(trial, [](std::int64_t right, std::int64_t given) {
    return given > right && given - 1 == right;
  });
}

bool is_too_small_by_one(const Trial& trial) {
  return integers_relate(trial, [](std::int64_t right, std::int64_t given) {
    return given < right && given + 1 == right;
  });
}

struct Symptom {
  bool (*shows)(const Trial&);
  std::size_t least_answers;  // how many different answers it must show on
  bool on_every_input;        // one input that passes rules it out
  const char* sentence;
};

constexpr Symptom kSymptoms[] = {
    {has_extra_text, 2, false,
     "The right answer is there, but with extra text around it, such as prompts, labels or debug "
     "output. Print only the answer."},
    {has_lines_out_of_order, 1, false, "The lines are right, but they are in the wrong order."},
    {differs_in_spacing_alone, 1, false,
     "The output is right but for its spaces and line ends. Check that every answer is followed by "
     "the newline or the space that the statement asks for."},
    {differs_in_case_alone, 1, false, "The output is right but for its capital and small letters."},
    {differs_in_punctuation_alone, 1, false,
     "The output is right but for its punctuation, such as a full stop or a comma."},
    {wraps_at_32_bits, 1, false,
     "A number overflows: the output is the right answer wrapped around to 32 bits. Use a 64-bit "
     "integer type."},
    {is_too_large_by_one, 3, true, "Every number in the output is off by one: it is 1 too large."},
    {is_too_small_by_one, 3, true, "Every number in the output is off by one: it is 1 too small."},
};

bool accounts_for(const Symptom& symptom, const std::vector<Trial>& trials) {
  std::set<std::string> answers;
  for (const Trial& trial : trials) {
    if (!trial.failed()) {
      if (symptom.on_every_input && !trim(trial.expected).empty()) return false;
    } else if (trial.result.verdict == Verdict::WA && symptom.shows(trial)) {
      answers.insert(trial.expected);
    } else {
      return false;
    }
  }
  return answers.size() >= symptom.least_answers;
}

}  // namespace

std::vector<std::string> pieces_of(const std::string& text) {
  std::string spaced;
  bool in_number = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool digit_follows = i + 1 < text.size() && is_digit(text[i + 1]);
    const bool numeric = is_digit(text[i]) || (digit_follows && text[i] == (in_number ? '.' : '-'));
    if (numeric != in_number) spaced += ' ';
    spaced += text[i];
    in_number = numeric;
  }
  return tokens_of(spaced);
}

std::vector<std::string> normal_lines(const std::string& text) {
  std::vector<std::string> lines;
  for (const std::string& line : split_lines(text)) {
    if (!trim(line).empty()) lines.push_back(join(tokens_of(line), " "));
  }
  return lines;
}

std::string general_diagnosis(const std::vector<Trial>& trials) {
  for (const Symptom& symptom : kSymptoms) {
    if (accounts_for(symptom, trials)) return symptom.sentence;
  }
  return "";
}

}  // namespace gauntlet::explain
