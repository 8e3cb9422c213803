#include "guess/unstated.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "support/text.hpp"

namespace gauntlet::guess {
namespace {

// A rule counts once chance would have broken it about this often.
constexpr double kEnoughChances = 6;

// Whether the tokens of each round have brackets that match, some of them inside others.
bool has_nested_brackets(const Tokens& tokens, const Rounds& rounds) {
  std::size_t depth = 0;
  std::size_t nested = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (depth > 0 && rounds[i] != rounds[i - 1]) return false;
    for (const char c : tokens[i]) {
      if ((c == '(' || c == '[' || c == '{') && ++depth > 1) ++nested;
      if ((c == ')' || c == ']' || c == '}') && depth-- == 0) return false;
    }
  }
  return depth == 0 && nested >= 2;
}

// Whether many tokens are numbers, or digits with signs between them, and others are not.
bool holds_numbers(const Tokens& tokens) {
  const auto is_numeric = [](std::string_view token) {
    const auto is_letter = [](char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; };
    const auto is_sign = [&](char c) { return !is_letter(c) && !is_digit(c); };
    return std::ranges::any_of(token, is_digit) &&
           (std::ranges::any_of(token, is_sign) || std::ranges::none_of(token, is_letter));
  };
  const auto is_digits = [](std::string_view token) {
    return std::ranges::all_of(token, is_digit);
  };
  return 3 * std::ranges::count_if(tokens, is_numeric) > std::ssize(tokens) &&
         !std::ranges::all_of(tokens, is_digits);
}

bool never_repeat_a_letter(const Tokens& tokens) {
  std::set<char> letters;
  double pairs = 0;
  for (const std::string_view token : tokens) {
    if (std::set(token.begin(), token.end()).size() < token.size()) return false;
    letters.insert(token.begin(), token.end());
    pairs += static_cast<double>(token.size() * (token.size() - 1)) / 2;
  }
  return pairs >= kEnoughChances * static_cast<double>(letters.size());
}

}  // namespace

void refuse_rule_of_place(const Numbers& values, const Rounds& groups) {
  if (groups.empty()) return;
  // Places count from the least value, which is 0 or 1 where values are places.
  const std::int64_t first = std::ranges::min(values);
  if (first != 0 && first != 1) return;
  bool stays_behind = true;
  bool avoids_place = true;
  double chances_to_pass = 0;
  double chances_to_meet = 0;
  for (std::size_t start = 0, end = 0; start < values.size(); start = end) {
    std::int64_t highest = 0;
    for (end = start; end < values.size() && groups[end] == groups[start]; ++end) {
      const auto place = static_cast<std::int64_t>(end - start);
      highest = std::max(highest, values[end] - first);
      stays_behind &= values[end] - first <= place + 1;
      avoids_place &= values[end] - first != place;
    }
    const auto size = static_cast<double>(end - start);
    const auto reach = static_cast<double>(highest);
    chances_to_pass += std::max(0.0, reach - 1) / 2;
    chances_to_meet += reach > 0 ? std::min(1.0, size / (reach + 1)) : 0;
  }
  if ((stays_behind && chances_to_pass >= kEnoughChances) ||
      (avoids_place && chances_to_meet >= kEnoughChances)) {
    throw Unclear{"values depend on their place in a list"};
  }
}

void refuse_rule_of_variety(const Numbers& values, const Rounds& rounds, const Scope& scope) {
  constexpr std::size_t kFewestRounds = 4;
  constexpr std::size_t kFewestTwins = 20;
  Numbers varieties(scope.owners.size());
  std::size_t twins = 0;
  bool has_triplets = false;
  for (std::size_t start = 0, end = 0; start < values.size(); start = end) {
    for (end = start; end < values.size() && rounds[end] == rounds[start];) ++end;
    Numbers group(values.data() + start, values.data() + end);
    std::ranges::sort(group);
    for (std::size_t i = 0; i < group.size(); ++i) {
      const bool is_new = i == 0 || group[i] != group[i - 1];
      varieties[rounds[start]] += is_new ? 1 : 0;
      twins += is_new ? 0 : 1;
      has_triplets |= i > 1 && group[i] == group[i - 2];
    }
  }
  if (twins > 0 && varieties.size() >= kFewestRounds &&
      !scope.name_of(varieties, scope.each_round()).empty()) {
    throw Unclear{"a number says how many different values there are"};
  }
  // Among many different values, chance alone gives twins and no triplets.
  if (!has_triplets && twins >= kFewestTwins && 5 * twins > values.size()) {
    throw Unclear{"no value comes more than twice"};
  }
}

void refuse_rule_of_rows(const Rows& rows) {
  constexpr std::size_t kFewestRounds = 3;
  constexpr std::size_t kFewestRows = 5;
  const std::size_t rounds = rows.scope.owners.size();
  const std::size_t size = rows.lines.size() / rounds;
  bool is_fixed =
      rounds >= kFewestRounds && size >= kFewestRows && size * rounds == rows.lines.size();
  for (std::size_t i = size; is_fixed && i < rows.lines.size(); ++i) {
    is_fixed = rows.lines[i]->text == rows.lines[i - size]->text;
  }
  if (is_fixed) throw Unclear{"they all hold the same table"};

  double chances = 0;
  for (std::size_t start = 0, end = 0; start < rows.lines.size(); start = end) {
    std::set<std::string_view> firsts;
    std::set<std::string_view> seconds;
    std::set<std::pair<std::string_view, std::string_view>> pairs;
    for (end = start; end < rows.lines.size() && rows.owners[end] == rows.owners[start]; ++end) {
      const auto tokens = rows.lines[end]->tokens;
      if (tokens.size() < 3 || !pairs.emplace(tokens[0], tokens[1]).second) return;
      firsts.insert(tokens[0]);
      seconds.insert(tokens[1]);
    }
    const auto again = [&](std::size_t kinds) {
      return static_cast<double>(pairs.size() - kinds) / static_cast<double>(kinds);
    };
    chances += again(firsts.size()) * again(seconds.size()) / 2;
  }
  if (chances >= kEnoughChances) throw Unclear{"no two lines start with the same two values"};
}

void refuse_primes(const Numbers& values) {
  constexpr std::size_t kFewestPrimes = 6;
  constexpr std::int64_t kLargestDivisor = 100;
  for (const std::int64_t value : values) {
    if (value < 2) return;
    for (std::int64_t divisor = 2; divisor < std::min(value, kLargestDivisor); ++divisor) {
      if (value % divisor == 0) return;
    }
  }
  if (std::set(values.begin(), values.end()).size() >= kFewestPrimes) {
    throw Unclear{"some numbers are always prime"};
  }
}

void EarlierWords::refuse_references(const Tokens& tokens, const Rounds& inputs) {
  constexpr std::size_t kFewestReferences = 8;
  std::size_t references = 0;
  while (references < tokens.size() && seen_.contains({inputs[references], tokens[references]})) {
    ++references;
  }
  if (references == tokens.size() && references >= kFewestReferences) {
    throw Unclear{"some words always repeat earlier ones"};
  }
  for (std::size_t i = 0; i < tokens.size(); ++i) seen_.emplace(inputs[i], tokens[i]);
}

void refuse_paired_lists(const Numbers& one, const Numbers& other) {
  constexpr std::size_t kFewestPairs = 12;
  if (one.size() != other.size() || one.size() < kFewestPairs) return;
  const auto is_below = [](const Numbers& low, const Numbers& high) {
    return std::ranges::equal(low, high, std::less_equal()) &&
           std::ranges::max(low) > std::ranges::min(high);
  };
  if (is_below(one, other) || is_below(other, one)) {
    throw Unclear{"the values of two lists depend on each other"};
  }
}

void refuse_rule_of_words(const Tokens& tokens, const Rounds& rounds, bool has_given_length) {
  if (has_nested_brackets(tokens, rounds)) throw Unclear{"they hold nested brackets"};
  if (holds_numbers(tokens) && !has_given_length) {
    throw Unclear{"numbers and other text stand in the same place"};
  }
  if (never_repeat_a_letter(tokens)) throw Unclear{"no letter comes twice in a word"};
}

void refuse_mirrored_table(const Rows& rows) {
  const auto cell = [&](std::size_t row, std::size_t column) {
    const auto tokens = rows.lines[row]->tokens;
    return tokens.size() == 1 ? tokens[0].substr(column, 1) : tokens[column];
  };
  std::size_t telling = 0;  // squares that are unlike the first of the diagonal
  bool mirrored = true;
  bool even_diagonal = true;
  for (std::size_t start = 0, end = 0; start < rows.lines.size(); start = end) {
    for (end = start; end < rows.lines.size() && rows.owners[end] == rows.owners[start];) ++end;
    for (std::size_t row = start; row < end; ++row) {
      const auto tokens = rows.lines[row]->tokens;
      if (tokens.size() != end - start && (tokens.size() != 1 || tokens[0].size() != end - start)) {
        return;
      }
      for (std::size_t above = start; above < row; ++above) {
        mirrored &= cell(row, above - start) == cell(above, row - start);
        telling += cell(row, above - start) != cell(0, 0) ? 1 : 0;
      }
      even_diagonal &= cell(row, row - start) == cell(0, 0);
    }
  }
  if (telling >= 8 && (mirrored || even_diagonal)) {
    throw Unclear{"they hold a table with a rule for its diagonal"};
  }
}

}  // namespace gauntlet::guess
