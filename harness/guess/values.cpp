#include "guess/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "description/description.hpp"
#include "guess/ranges.hpp"
#include "guess/unstated.hpp"
#include "guess/words.hpp"
#include "support/text.hpp"

namespace gauntlet::guess {
namespace {

// Whether the tokens are numbers from a short list, such as -1 and 1, and not from a range.
bool are_few_numbers(const Numbers& values) {
  constexpr std::size_t kMostNumbers = 6;
  constexpr std::size_t kFewestTimes = 4;
  std::map<std::int64_t, std::size_t> times;
  for (const std::int64_t value : values) {
    if (++times[value] == 1 && times.size() > kMostNumbers) return false;
  }
  const auto is_common = [](const auto& number) { return number.second >= kFewestTimes; };
  const auto span =
      static_cast<double>(times.rbegin()->first) - static_cast<double>(times.begin()->first);
  return values.size() >= 24 && std::ranges::all_of(times, is_common) &&
         span >= static_cast<double>(times.size());
}

// Whether all tokens are a few digits, such as 05 and 7. Zeros and ones alone are bits.
bool are_short_numbers(const Tokens& tokens) {
  const auto is_short = [](std::string_view token) {
    return token.size() <= 4 && std::ranges::all_of(token, is_digit);
  };
  return std::ranges::all_of(tokens, is_short) && alphabet_of(tokens) != in_quotes("01");
}

// Whether the words hardly ever come again, as commands would. One command for each input may not,
// so that takes more words.
bool are_names(Tokens tokens, bool are_in_repeat) {
  const std::size_t all = tokens.size();
  std::ranges::sort(tokens);
  tokens.erase(std::unique(tokens.begin(), tokens.end()), tokens.end());
  return tokens.size() >= (are_in_repeat ? 6 : 8) && 5 * tokens.size() >= 4 * all;
}

// The values, if all tokens are short numbers that zeros fill up to one width.
std::optional<Numbers> padded_integers(const Tokens& tokens) {
  if (!are_short_numbers(tokens)) return std::nullopt;
  Numbers values;
  for (const std::string_view token : tokens) {
    if (token.size() != tokens[0].size()) return std::nullopt;
    values.push_back(parse_integer(token).value_or(0));
  }
  return values;
}

// Digits are a word if their number is given.
std::optional<Numbers> integers_unless_word(const Tokens& tokens, const Rounds& rounds,
                                            const Scope& scope) {
  const Numbers lengths = lengths_of(tokens);
  if (std::ranges::max(lengths) > 3 && !scope.name_of(lengths, rounds).empty()) return std::nullopt;
  return integers_of(tokens);
}

}  // namespace

std::string Names::take(std::string_view wanted) {
  const std::vector<std::string> words = split(wanted, ' ');
  for (std::size_t i = 0;; ++i) {
    std::string name =
        i < words.size() ? words[i] : words[0] + std::to_string(i - words.size() + 2);
    if (!description::is_reserved(name) && taken_.insert(name).second) return name;
  }
}

std::string LineWriter::integer_kind(const Numbers& values, const Column& column, Role role) const {
  const std::string order = order_of(values, column.groups);
  refuse_primes(values);
  if (!order.ends_with("sorted")) refuse_rule_of_place(values, column.groups);
  const std::string range = range_of(values, column.rounds, scope_);
  const auto [least, most] = std::ranges::minmax(values);
  const bool is_free =
      role == Role::value && order.empty() && range == fmt::format("{}..{}", least, most);
  if (is_free && are_few_numbers(values)) return vocabulary_of(column.tokens);
  if (scope_.fit == Fit::close || role != Role::value) return range + order;
  return range_of_values(values, column.rounds, scope_) + replace_all(order, " distinct", "");
}

std::string LineWriter::other_kind(const Column& column, Role role) const {
  const auto order = [&](const Numbers& values) { return order_of(values, column.groups); };
  if (const auto decimals = decimals_of(column.tokens)) {
    return decimals->kind + order(decimals->scaled);
  }
  if (const auto padded = padded_integers(column.tokens)) {
    return fmt::format("{} padded {}{}", range_of(*padded, column.rounds, scope_),
                       column.tokens[0].size(), order(*padded));
  }
  const std::string word_order = order(ranks_of(column.tokens));
  // Words of many lengths are no list to choose from where a number gives the length.
  const bool has_given_length = !scope_.name_of(lengths_of(column.tokens), column.rounds).empty();
  // Other words than those of the cases would most likely mean nothing here.
  const bool is_closed = (role == Role::keyword && !are_names(column.tokens, scope_.repeats)) ||
                         are_short_numbers(column.tokens);
  const std::string vocabulary =
      has_given_length && !is_closed ? "" : vocabulary_of(column.tokens, is_closed);
  if (!vocabulary.empty()) {
    return vocabulary + (word_order.starts_with(" distinct") ? " distinct" : "");
  }
  Rounds inputs;
  for (const std::uint32_t round : column.rounds) inputs.push_back(scope_.inputs[round]);
  earlier_words_.refuse_references(column.tokens, inputs);
  return word_kind(column.tokens, column.rounds, scope_) + word_order;
}

std::string LineWriter::single(const Tokens& tokens, Role role, std::string& name) {
  const Column column{tokens, scope_.each_round(), scope_.repeats ? scope_.owners : Rounds()};
  if (auto values = role == Role::count ? integers_of(tokens)
                                        : integers_unless_word(tokens, column.rounds, scope_)) {
    name = names_.take(role != Role::value ? "n m k q t" : "a b c d e f g");
    const std::string kind = integer_kind(*values, column, role);
    if (!kind.starts_with("one of")) {
      for (std::string& rule : rules_of_value(name, *values, scope_, known_before_)) {
        rules_.push_back(std::move(rule));
      }
      scope_.add(name, std::move(*values), role == Role::count);
    }
    return name + ": " + kind;
  }
  const bool is_number = std::ranges::all_of(tokens, is_numeral);
  if (const auto pieces = pieces_of(tokens);
      !pieces.empty() && !is_number && vocabulary_of(tokens).empty()) {
    if (scope_.repeats && order_of(ranks_of(tokens), scope_.owners).ends_with("sorted")) {
      throw Unclear{"values of several parts are in order"};
    }
    // The order of single pieces says little about that of the whole.
    const bool repeats = std::exchange(scope_.repeats, false);
    std::vector<std::string> parts;
    parts.reserve(pieces.size());
    for (const Tokens& piece : pieces) parts.push_back(single(piece, Role::value, name));
    scope_.repeats = repeats;
    return join(parts, " ~ ");
  }
  std::string kind = other_kind(column, role);
  if (kind.starts_with('"')) return kind;
  name = names_.take(kind.starts_with("word") || !is_number ? "s w u" : "x y z");
  if (kind.starts_with("word")) scope_.add("length(" + name + ")", lengths_of(tokens));
  return name + ": " + kind;
}

std::string LineWriter::add_single(const Tokens& tokens, Role role) {
  std::string name;
  values_.push_back(single(tokens, role, name));
  return name;
}

// A permutation or the parents of a tree, which need no count. Empty for other lists.
std::string LineWriter::whole_list(const std::string& name, const Numbers& values,
                                   const Column& column, const std::string& count) const {
  constexpr std::size_t kFewestValues = 8;
  const std::string range = range_of(values, column.rounds, scope_);
  if (order_of(values, column.groups) == " distinct" &&
      (range == "1.." + count || range == "0.." + count + "-1")) {
    refuse_rule_of_place(values, column.groups);
    return name + ": permutation of " + range;
  }
  if (!count.ends_with("-1") || values.size() < kFewestValues) return "";
  const std::int64_t root = std::ranges::min(values);
  std::int64_t child = root;
  for (std::size_t i = 0; i < values.size(); ++i) {
    child = i > 0 && column.rounds[i] == column.rounds[i - 1] ? child + 1 : root + 1;
    if ((root != 0 && root != 1) || values[i] >= child) return "";
  }
  return fmt::format("{}: parents on {}..{}", name, root,
                     root == 0 ? count : count.substr(0, count.size() - 2));
}

void LineWriter::add_items(const Column& column, const std::string& count) {
  const auto values = integers_unless_word(column.tokens, column.rounds, scope_);
  const std::string name = names_.take(is_numeral(column.tokens[0]) ? "v a b c" : "words s w");
  if (!values) {
    const std::string kind = other_kind(column, Role::value);
    values_.push_back(
        fmt::format("{}[{}]: {}{}", name, count, kind.starts_with('"') ? "one of " : "", kind));
    return;
  }
  if (scope_.last_list_count == count) refuse_paired_lists(scope_.last_list, *values);
  scope_.last_list_count = count;
  scope_.last_list = *values;
  if (std::string whole = whole_list(name, *values, column, count); !whole.empty()) {
    values_.push_back(std::move(whole));
    return;
  }
  refuse_rule_of_variety(*values, column.rounds, scope_);
  const std::string kind = integer_kind(*values, column, Role::value);
  values_.push_back(fmt::format("{}[{}]: {}", name, count, kind));
  if (kind.starts_with("one of")) return;
  if (std::string rule = rule_of_sum(name, *values, column.rounds, scope_); !rule.empty()) {
    rules_.push_back(std::move(rule));
  }
}

void LineWriter::add_list(const std::vector<const Line*>& lines, std::size_t first,
                          std::string count) {
  const auto ends_list = [&](const Line* line) {
    const auto tokens = line->tokens.subspan(first);
    return !tokens.empty() && !lines[0]->tokens.empty() &&
           std::ranges::find(tokens, lines[0]->tokens.back()) == tokens.end() - 1;
  };
  const bool has_end = count.empty() && lines.size() > 1 && std::ranges::all_of(lines, ends_list);
  Column column;
  Numbers counts;
  for (std::size_t round = 0; round < lines.size(); ++round) {
    const auto tokens = lines[round]->tokens.subspan(first);
    column.tokens.insert(column.tokens.end(), tokens.begin(), tokens.end() - (has_end ? 1 : 0));
    counts.push_back(std::ssize(column.tokens) - std::ssize(column.rounds));
    column.rounds.resize(column.tokens.size(), static_cast<std::uint32_t>(round));
  }
  column.groups = column.rounds;
  if (count.empty()) count = range_of(counts, scope_.each_round(), scope_);
  if (!column.tokens.empty()) add_items(column, count);
  if (has_end) values_.push_back(in_quotes(lines[0]->tokens.back()));
}

void LineWriter::add_text(const std::vector<const Line*>& lines) {
  Tokens texts;
  for (const Line* line : lines) texts.push_back(line->text);
  values_.push_back(fmt::format("{}: text {} of {}", names_.take("s w u"),
                                range_of(lengths_of(texts), scope_.each_round(), scope_),
                                alphabet_of(texts)));
}

std::string LineWriter::text() const {
  return values_.empty() ? "blank line" : join(values_, ", ");
}

}  // namespace gauntlet::guess
