#include "guess/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "guess/ranges.hpp"
#include "guess/unstated.hpp"
#include "support/text.hpp"

namespace gauntlet::guess {
namespace {

using Tally = std::array<std::size_t, 256>;

constexpr std::array<std::pair<char, char>, 3> kClasses = {{{'a', 'z'}, {'A', 'Z'}, {'0', '9'}}};

// The first character of its class. Each symbol is a class of its own.
char class_of(char c) {
  for (const auto& [first, last] : kClasses) {
    if (c >= first && c <= last) return first;
  }
  return c;
}

bool is_symbol(char c) { return !is_digit(c) && class_of(c) != 'a' && class_of(c) != 'A'; }

Tally tally_of(const Tokens& tokens) {
  Tally tally{};
  for (const std::string_view token : tokens) {
    for (const char c : token) ++tally[static_cast<unsigned char>(c)];
  }
  return tally;
}

// The letters or digits of one class, with runs written as ranges.
std::string class_part(const Tally& tally, char first, char last) {
  std::string seen;
  std::size_t rare = 0;
  for (char c = first; c <= last; ++c) {
    if (tally[c] > 0) seen += c;
    if (tally[c] == 1) ++rare;
  }
  // Where several came only once, more cases would have shown others.
  if (seen.size() >= 6 && rare >= 2) return {first, '-', last};
  std::string text;
  for (std::size_t start = 0, end = 0; start < seen.size(); start = end) {
    for (end = start + 1; end < seen.size() && seen[end] == seen[end - 1] + 1;) ++end;
    text += end - start > 3 ? std::string{seen[start], '-', seen[end - 1]}
                            : seen.substr(start, end - start);
  }
  return text;
}

// Whether words start with other kinds of character than they go on with. A few words show that
// only if no kind is in both places.
bool starts_differ(const Tokens& starts, const Tokens& rests) {
  constexpr std::size_t kManyWords = 20;
  const Tally first = tally_of(starts);
  const Tally later = tally_of(rests);
  std::map<char, std::pair<bool, bool>> places;
  for (char c = '!'; c <= '~'; ++c) {
    if (first[c] > 0) places[class_of(c)].first = true;
    if (later[c] > 0) places[class_of(c)].second = true;
  }
  if (starts.size() < 3 || rests.empty()) return false;
  // A number does not start with a zero.
  if (places.size() == 1 && places.contains('0')) return first['0'] == 0 && later['0'] > 0;
  const auto is_in_one = [](const auto& kind) { return kind.second.first != kind.second.second; };
  return starts.size() >= kManyWords ? std::ranges::any_of(places, is_in_one)
                                     : std::ranges::all_of(places, is_in_one);
}

}  // namespace

std::string in_quotes(std::string_view text) {
  const std::string escaped = replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"");
  return '"' + replace_all(escaped, "\t", "\\t") + '"';
}

std::string alphabet_of(const Tokens& tokens) {
  const Tally tally = tally_of(tokens);
  std::string text;
  for (const auto& [first, last] : kClasses) text += class_part(tally, first, last);
  for (char c = '\t'; c <= '~'; ++c) {
    if (tally[c] > 0 && is_symbol(c) && c != '-') text += c;
  }
  return in_quotes(tally['-'] > 0 ? text + '-' : text);
}

Numbers lengths_of(const Tokens& tokens) {
  Numbers lengths;
  lengths.reserve(tokens.size());
  for (const std::string_view token : tokens) lengths.push_back(std::ssize(token));
  return lengths;
}

Numbers ranks_of(const Tokens& tokens) {
  Tokens sorted = tokens;
  std::ranges::sort(sorted);
  Numbers ranks;
  ranks.reserve(tokens.size());
  for (const auto token : tokens) {
    ranks.push_back(std::ranges::lower_bound(sorted, token) - sorted.begin());
  }
  return ranks;
}

std::string vocabulary_of(const Tokens& tokens, bool even_if_rare) {
  constexpr std::size_t kMostWords = 20;
  constexpr std::size_t kLongestWord = 20;
  std::map<std::string_view, std::size_t> times;
  for (const std::string_view token : tokens) {
    ++times[token];
    if (times.size() > kMostWords || token.size() > kLongestWord) return "";
  }
  const auto once = std::ranges::count_if(times, [](const auto& word) { return word.second == 1; });
  if (!even_if_rare && 3 * once > std::ssize(tokens)) return "";
  if (times.size() == 1) return in_quotes(tokens[0]);
  std::string kind = "one of";
  for (const auto& word : times) kind += " " + in_quotes(word.first);
  return kind;
}

std::string word_kind(const Tokens& tokens, const Rounds& rounds, const Scope& scope) {
  const Numbers lengths = lengths_of(tokens);
  refuse_rule_of_words(tokens, rounds, !scope.name_of(lengths, rounds).empty());
  Numbers letters;
  Rounds letter_rounds;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    letters.insert(letters.end(), tokens[i].begin(), tokens[i].end());
    letter_rounds.resize(letters.size(), rounds[i]);
  }
  refuse_rule_of_variety(letters, letter_rounds, scope);
  Tokens starts;
  Tokens rests;
  for (const std::string_view token : tokens) {
    starts.push_back(token.substr(0, 1));
    if (token.size() > 1) rests.push_back(token.substr(1));
  }
  const std::string kind = "word " + range_of(lengths, rounds, scope) + " of ";
  if (!starts_differ(starts, rests)) return kind + alphabet_of(tokens);
  // Completing the digits must not let a number start with a zero.
  const std::string first = alphabet_of(starts);
  return kind + alphabet_of(rests) + " starting " +
         (has(starts, "0") ? first : replace_all(first, "0-9", "1-9"));
}

std::vector<Tokens> pieces_of(const Tokens& tokens) {
  constexpr std::size_t kMostPieces = 11;
  const auto kind_of = [](char c) {
    if (is_symbol(c)) return '+';
    return is_digit(c) ? '0' : 'a';
  };
  std::vector<Tokens> pieces;
  std::string pattern;
  for (std::string_view token : tokens) {
    std::string kinds;
    while (!token.empty() && kinds.size() < kMostPieces) {
      std::size_t size = 1;
      const char kind = kind_of(token[0]);
      while (size < token.size() && kind != '+' && kind_of(token[size]) == kind) ++size;
      kinds += kind;
      pieces.resize(std::max(pieces.size(), kinds.size()));
      pieces[kinds.size() - 1].push_back(token.substr(0, size));
      token.remove_prefix(size);
    }
    if (pattern.empty()) pattern = kinds;
    if (kinds != pattern || !token.empty()) return {};
  }
  return pattern.size() > 1 && contains(pattern, "0") ? pieces : std::vector<Tokens>();
}

}  // namespace gauntlet::guess
