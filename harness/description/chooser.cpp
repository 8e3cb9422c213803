#include "description/chooser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "description/printer.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

constexpr int kTriesForValue = 60;

// The part of the range in which `fits` holds, if it holds at just one end. It is taken to change
// only once in between.
Range bisected(Range range, const std::function<bool(std::int64_t)>& fits) {
  const bool low_fits = fits(range.low);
  if (low_fits == fits(range.high)) return range;
  Range edge = range;
  while (Wide{edge.high} - edge.low > 1) {
    const std::int64_t middle = narrow((Wide{edge.low} + edge.high) / 2);
    (fits(middle) == low_fits ? edge.low : edge.high) = middle;
  }
  return low_fits ? Range{range.low, edge.low} : Range{edge.high, range.high};
}

std::string ends_of(const Item& item, Range range) {
  return fmt::format("from {} to {}", number_text(item, range.low), number_text(item, range.high));
}

}  // namespace

Chooser::Chooser(const Syntax& syntax, const Call& call, const Wish& sizes, State& state,
                 Random& random)
    : syntax_(syntax), call_(call), sizes_(sizes), state_(state), random_(random) {
  for (std::size_t id = 0; id < syntax.items.size(); ++id) {
    const Item& item = syntax.items[id];
    const bool has_rules = !item.conditions.empty() || !item.caps.empty() || item.has_order();
    const bool has_wish = call.items[id].value.is_set() || (item.is_size && sizes.is_set());
    sources_.push_back({.sequence = item.sequence,
                        .is_plain = !has_rules && !has_wish && item.least_places == item.places});
  }
}

// Narrows the range. An item's own wish must be met, and `sizes` only as far as the range allows.
Wish Chooser::wish_for(const Wish& own, bool is_size, const Item& item, Range& range) const {
  if (own.range && (own.range->low > range.high || own.range->high < range.low)) {
    throw DeadEnd{item.line,
                  fmt::format("{} can only be {}", title_of(item), ends_of(item, range))};
  }
  const Wish& wish = own.is_set() || !is_size ? own : sizes_;
  if (wish.range) {
    range = {std::clamp(wish.range->low, range.low, range.high),
             std::clamp(wish.range->high, range.low, range.high)};
  }
  return wish;
}

std::int64_t Chooser::count(std::size_t id, Range counts) {
  const Wish::End end = wish_for(call_.items[id].count, true, syntax_.items[id], counts).end;
  if (end == Wish::End::least || counts.low == counts.high) return counts.low;
  return end == Wish::End::greatest ? counts.high : any_size(counts, random_);
}

bool Chooser::holds(const Formula& condition, std::size_t id, std::int64_t value) {
  state_.suppose(id, value);
  try {
    return state_.evaluate(condition) != 0;
  } catch (const DeadEnd&) {
    return false;
  }
}

// Whether the sum can stay within its cap. The rounds to come get their least, or an equal share.
bool Chooser::is_within(const Cap& cap, std::size_t id, std::int64_t value, bool evenly) {
  const Total& total = syntax_.totals[cap.total];
  const auto term_with_least_from = [&](std::size_t first) {
    for (const std::size_t other : cap.items) {
      if (other < first) continue;
      state_.suppose(other, narrow(state_.evaluate(syntax_.items[other].range.low)));
    }
    return state_.evaluate(total.term);
  };
  Wide rounds_left = 0;
  for (const std::size_t sequence : total.sequences) {
    const Run& run = state_.run(sequence);
    if (sequence <= id) rounds_left += run.size - run.place - 1;
  }
  std::vector<std::int64_t> chosen;
  for (const std::size_t other : cap.items) chosen.push_back(state_.value(other));
  const Wide least = term_with_least_from(0);
  for (std::size_t i = 0; i < chosen.size(); ++i) state_.suppose(cap.items[i], chosen[i]);

  state_.suppose(id, value);
  const Wide term = term_with_least_from(id + 1);
  const Wide reserved = *calculate(Formula::Op::multiply, rounds_left,
                                   evenly ? std::max(term, least) : std::min(term, least));
  return state_.totals()[cap.total] + term + reserved <= state_.evaluate(cap.most);
}

Range Chooser::narrowed(std::size_t id, Range range) {
  using Op = Formula::Op;
  const Item& item = syntax_.items[id];
  for (const Condition& rule : item.conditions) {
    const Formula& condition = rule.formula;
    if (condition.op == Op::less || condition.op == Op::at_most) {
      range = bisected(range, [&](std::int64_t value) { return holds(condition, id, value); });
    }
  }
  if (item.equals) {
    range.high = range.low =
        std::clamp(narrow(state_.evaluate(*item.equals)), range.low, range.high);
  }
  const bool evenly = sources_[id].shares_evenly && !call_.items[id].value.is_set();
  for (const std::size_t cap : item.caps) {
    range = bisected(
        range, [&](std::int64_t value) { return is_within(syntax_.caps[cap], id, value, evenly); });
  }
  return range;
}

const RuleSource* Chooser::rule_broken_by(std::size_t id, std::int64_t value) {
  const Item& item = syntax_.items[id];
  for (const Condition& condition : item.conditions) {
    if (!holds(condition.formula, id, value)) return &condition.source;
  }
  for (const std::size_t cap : item.caps) {
    if (!is_within(syntax_.caps[cap], id, value, false)) return &syntax_.caps[cap].source;
  }
  return nullptr;
}

void Chooser::start_series(std::size_t id, Range range, Wish::End end) {
  const Item& item = syntax_.items[id];
  const Run& run = state_.run(item.sequence);
  Series::Plan plan{
      .range = range, .size = run.size, .is_size = item.is_size, .is_steady = item.is_steady};
  // The shape and the order of a word are not those of its length.
  if (item.kind != Item::Kind::word) {
    plan.shape = call_.items[id].shape;
    plan.distinct = item.distinct;
    plan.order = item.order;
  }
  const Wide others = plan.distinct ? run.size - 1 : 0;
  if (end == Wish::End::least) plan.range.high = std::min(range.high, narrow(range.low + others));
  if (end == Wish::End::greatest) plan.range.low = std::max(range.low, narrow(range.high - others));
  sources_[id].series = Series(plan, random_);
}

std::int64_t Chooser::careful_number(std::size_t id, Range range) {
  const Item& item = syntax_.items[id];
  if (range.low > range.high) {
    throw DeadEnd{item.line, fmt::format("{} must be {}, and no value is", title_of(item),
                                         ends_of(item, range))};
  }
  Source& source = sources_[id];
  const Run& run = state_.run(item.sequence);
  const bool is_first = std::exchange(source.run, run.number) != run.number;
  if (is_first && !item.caps.empty()) source.shares_evenly = random_.chance(60);
  range = narrowed(id, range);
  const Wish::End end = wish_for(call_.items[id].value, item.is_size, item, range).end;
  if (is_first) start_series(id, range, end);

  const bool is_ordered = item.has_order() && item.kind != Item::Kind::word;
  const bool keeps_series = !is_retry_ || is_ordered || call_.items[id].shape != Shape::any;
  const RuleSource* broken = nullptr;
  for (int tried = 0; tried < kTriesForValue; ++tried) {
    std::int64_t value = 0;
    if (end != Wish::End::none && !is_ordered) {
      value = end == Wish::End::least ? std::min(narrow(Wide{range.low} + tried), range.high)
                                      : std::max(narrow(Wide{range.high} - tried), range.low);
    } else if (tried == 0 && keeps_series) {
      value = source.series.at(run.place, range, random_);
    } else {
      value = any_value(range, random_);
    }
    if (item.least_places < item.places && !is_ordered && end == Wish::End::none) {
      const auto unused = static_cast<int>(uniform({0, item.places - item.least_places}, random_));
      value = std::clamp(value - value % narrow(power_of_ten(unused)), range.low, range.high);
    }
    broken = rule_broken_by(id, value);
    if (broken == nullptr && (!is_ordered || state_.order_broken_by(id, value) == nullptr)) {
      return value;
    }
  }
  if (broken != nullptr) {
    throw DeadEnd{broken->line,
                  fmt::format("no value of {} {} keeps the rule {}", title_of(item),
                              ends_of(item, range), broken->title),
                  broken->may_be_rare ? kRareRuleRemedy : kDeadEndRemedy};
  }
  throw DeadEnd{item.line, fmt::format("no value of {} {} keeps the rules that it is in",
                                       title_of(item), ends_of(item, range))};
}

// A plain word has no shape, which helps where words must differ.
std::string Chooser::fresh_word(std::size_t id, bool is_plain) {
  const Item& item = syntax_.items[id];
  const bool was_retry = std::exchange(is_retry_, is_retry_ || is_plain);
  const std::int64_t length = number(id, state_.counts(item.range, item));
  is_retry_ = was_retry;

  const std::string& letters = item.alphabet.letters();
  const Range ranks = {0, std::ssize(letters) - 1};
  const Shape shape = is_plain ? Shape::random : call_.items[id].shape;
  const Series series({.range = ranks, .size = length, .shape = shape}, random_);
  std::string word(static_cast<std::size_t>(length), ' ');
  std::int64_t place = 0;
  for (char& letter : word) {
    letter = letters[static_cast<std::size_t>(series.at(place++, ranks, random_))];
  }
  if (word.empty()) return word;

  // Palindromes and words that repeat their start are edges of many problems.
  const std::int64_t twist = shape == Shape::any ? uniform({0, 11}, random_) : -1;
  if (twist == 0) std::copy_n(word.begin(), length / 2, word.rbegin());
  const auto period =
      static_cast<std::size_t>(twist == 1 ? any_size({1, length}, random_) : length);
  for (std::size_t i = period; i < word.size(); ++i) word[i] = word[i - period];

  if (!item.starting.letters().empty()) word.front() = random_.pick(item.starting.letters());
  // Where spacing is free, spaces around a text are no part of it.
  for (const std::size_t end : {std::size_t{0}, word.size() - 1}) {
    if (syntax_.spacing == Spacing::strict || !is_space(word[end])) continue;
    const std::string& others = item.alphabet_at(end).letters();
    word[end] = others[std::min(others.find_first_not_of(" \t"), others.size() - 1)];
  }
  return word;
}

void Chooser::draw_words_ahead(std::size_t id) {
  const Item& item = syntax_.items[id];
  std::vector<std::string>& words = sources_[id].words;
  std::unordered_set<std::string> seen;
  for (int tried = 0; std::ssize(words) < state_.run(item.sequence).size; ++tried) {
    std::string word = fresh_word(id, tried > 0);
    if (tried < kTriesForValue && item.distinct && !seen.insert(word).second) continue;
    words.push_back(std::move(word));
    if (tried >= kTriesForValue) break;
    tried = -1;
  }
  std::ranges::sort(words);
  if (item.order == Item::Order::descending) std::ranges::reverse(words);
}

std::string Chooser::word(std::size_t id) {
  constexpr std::size_t kFewWords = 3;
  const Item& item = syntax_.items[id];
  Source& source = sources_[id];
  const Run& run = state_.run(item.sequence);
  const bool is_ordered = item.order != Item::Order::any;
  if (std::exchange(source.words_run, run.number) != run.number) {
    source.words.clear();
    source.repeats_words = !item.has_order() && source.is_plain && item.is_steady &&
                           call_.items[id].shape == Shape::any && random_.chance(25);
    if (is_ordered) draw_words_ahead(id);
  }
  if (source.repeats_words && !is_retry_) {
    const std::size_t pick = random_.bits() % kFewWords;
    if (pick < source.words.size()) return source.words[pick];
    return source.words.emplace_back(fresh_word(id, false));
  }
  for (int tried = 0; tried < kTriesForValue; ++tried) {
    const bool is_drawn = is_ordered && tried == 0 && run.place < std::ssize(source.words);
    std::string word =
        is_drawn ? source.words[static_cast<std::size_t>(run.place)] : fresh_word(id, tried > 0);
    const Range lengths = state_.counts(item.range, item);
    if (std::ssize(word) < lengths.low || std::ssize(word) > lengths.high) continue;
    if (item.count && word == item.until) continue;
    if (!item.has_order() || state_.order_broken_by(id, word) == nullptr) return word;
  }
  throw DeadEnd{item.line, fmt::format("no further word keeps the rules of {}", title_of(item))};
}

}  // namespace gauntlet::description
