// Searches for the outline that explains the samples best.
//
// Outlines are built part by part, with a cursor in each sample, and the simple ones are tried
// first. The body of a repeat is built on the first round alone, and then tried on the others. A
// whole outline is charged for its parts, for the lengths that it leaves unexplained, and for
// mixing unlike values. Only a few small samples take part; one that the result does not fit joins
// them, and the search starts again.
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "guess/outline.hpp"
#include "support/text.hpp"

namespace gauntlet::guess {
namespace {

using Cursors = std::vector<Cursor>;
using Parts = std::vector<Part>;

constexpr int kPartCost = 2;
constexpr int kHighestCost = 36;
constexpr std::size_t kMostSingles = 8;
constexpr int kMostOpenLists = 2;
constexpr double kUnfit = std::numeric_limits<double>::infinity();

// A part that may come next. A repeat has no body yet.
struct Option {
  Part part;
  int cost = 0;
};

// The counts that are worth trying. Only slots that can be a count in every sample are used.
std::vector<Option> counted_options(const Cursors& cursors) {
  std::vector<std::size_t> usable;
  for (std::size_t slot = 0; slot < cursors[0].slots.size(); ++slot) {
    const auto counts = [&](const Cursor& cursor) { return cursor.slots[slot] >= 0; };
    if (std::ranges::all_of(cursors, counts)) usable.push_back(slot);
  }
  std::vector<Option> options;
  const auto add = [&](const Count& count, int cost) {
    options.push_back({{.extent = Extent::counted, .count = count}, kPartCost + cost});
  };
  for (const std::size_t slot : usable) add({.first = slot}, 0);
  for (const std::size_t slot : usable) {
    add({.first = slot, .offset = -1}, 1);
    add({.first = slot, .offset = 1}, 3);
    add({.first = slot, .factor = 2}, 3);
    for (const std::size_t other : usable) {
      if (other >= slot) add({.first = slot, .second = other}, 3);
    }
  }
  return options;
}

// Lists whose length a count explains, after `singles` single values.
void add_counted_lines(Cursors cursors, std::size_t singles, std::vector<Option>& options) {
  for (Cursor& cursor : cursors) cursor.take_singles(singles);
  // A number and n-1 more are a list of n, however much the first stands out.
  const auto starts_with_number = [](const Cursor& cursor) {
    return is_numeral(cursor.line()->tokens[0]);
  };
  const bool may_be_one_list = singles == 1 && std::ranges::all_of(cursors, starts_with_number);
  int room = 2;
  for (Option& option : counted_options(cursors)) {
    const Count& count = option.part.count;
    if (may_be_one_list && count.offset == -1 && count.first + 1 < cursors[0].slots.size()) {
      continue;
    }
    const auto fits = [&](const Cursor& cursor) {
      return count.value(cursor.slots) ==
             static_cast<std::int64_t>(cursor.line()->tokens.size() - singles);
    };
    if (!std::ranges::all_of(cursors, fits)) continue;
    option.part.singles = singles;
    options.push_back(std::move(option));
    if (--room == 0) return;
  }
}

std::vector<Option> line_options(const Cursors& cursors, bool in_repeat) {
  std::size_t fewest = SIZE_MAX;
  std::size_t most = 0;
  for (const Cursor& cursor : cursors) {
    if (cursor.line() == nullptr) return {};
    fewest = std::min(fewest, cursor.line()->tokens.size());
    most = std::max(most, cursor.line()->tokens.size());
  }
  std::vector<Option> options;
  // Where both fit, the earlier option wins. One token is more likely a value than a list.
  if (fewest == most && most <= 1) options.push_back({{.singles = most}, kPartCost});
  for (std::size_t singles = 0; singles <= std::min<std::size_t>(fewest, 4); ++singles) {
    if (singles < most || in_repeat) add_counted_lines(cursors, singles, options);
  }
  if (fewest == most && most > kMostSingles) {
    const Count count{.factor = static_cast<std::int64_t>(most)};
    options.push_back({{.extent = Extent::counted, .count = count}, kPartCost + 1});
  } else if (fewest == most && most > 1) {
    options.push_back({{.singles = most}, kPartCost});
  }
  if (fewest < most || in_repeat) options.push_back({{.extent = Extent::open}, kPartCost + 2});
  if (fewest < most && fewest > 0) {
    options.push_back({{.singles = 1, .extent = Extent::open}, kPartCost + 3});
  }
  return options;
}

// How many lines from the cursor on have as many tokens as the first.
std::int64_t like_lines(Cursor cursor) {
  const std::size_t start = cursor.at;
  const Line* const first = cursor.line();
  while (!cursor.at_end() && cursor.line()->tokens.size() == first->tokens.size()) ++cursor.at;
  return static_cast<std::int64_t>(cursor.at - start);
}

bool end_with_one_line(const Cursors& cursors) {
  const auto last = [](const Cursor& cursor) {
    return cursor.sample->lines()[cursor.sample->end() - 1].tokens;
  };
  return std::ranges::all_of(cursors, [&](const Cursor& cursor) {
    return !cursor.at_end() && std::ranges::equal(last(cursor), last(cursors[0]));
  });
}

std::vector<Option> repeat_options(const Cursors& cursors, bool in_repeat) {
  std::vector<Option> options = counted_options(cursors);
  std::int64_t run = 0;
  for (std::size_t i = 0; i < cursors.size() && run != 1; ++i) {
    run = std::gcd(run, like_lines(cursors[i]));
  }
  for (const std::int64_t rounds : {run, run - 1}) {
    if (rounds < 5) continue;
    options.push_back({{.extent = Extent::counted, .count = {.factor = rounds}}, kPartCost + 5});
  }
  if (in_repeat) return options;
  if (cursors.size() > 1 && end_with_one_line(cursors)) {
    options.push_back({{.extent = Extent::until_last_line}, kPartCost + 3});
  }
  options.push_back({{.extent = Extent::open}, kPartCost + 3});
  return options;
}

// The cursors at which the repeat has a first round. None if it cannot fit.
Cursors first_rounds(const Part& repeat, const Cursors& cursors) {
  Cursors starts;
  for (const Cursor& cursor : cursors) {
    std::int64_t rounds =
        static_cast<std::int64_t>(cursor.sample->end()) - static_cast<std::int64_t>(cursor.at);
    if (repeat.extent == Extent::until_last_line) --rounds;
    if (repeat.extent == Extent::counted) {
      rounds = repeat.count.value(cursor.slots);
      if (rounds < 0 || cursor.at + rounds > cursor.sample->lines().size()) return {};
    }
    if (rounds > 0) starts.push_back(cursor);
  }
  return starts;
}

// What an outline is charged for the data that it has read.
class Charges {
 public:
  explicit Charges(Breaks breaks) : breaks_(breaks) {}

  void add(const Parts& parts, const Found& found, bool in_vague_repeat) {
    std::size_t last_slot = 0;
    for (std::size_t i = 0; i < found.body.size(); ++i) {
      // Repeats mostly come in the order of their counts.
      const std::size_t slot = parts[i].is_repeat() ? parts[i].count.first : kNoSlot;
      if (slot != kNoSlot && slot < std::exchange(last_slot, slot)) penalty_ += 1.5;
      if (parts[i].is_repeat()) {
        add_repeat(parts[i], found.body[i], found.owners.size(), in_vague_repeat);
      } else {
        add_line(parts[i], found.body[i].lines, in_vague_repeat);
      }
    }
  }

  double penalty() const { return penalty_; }
  // Among outlines of about the same cost, this favours the one that keeps like values together.
  double spread() const { return 6 * std::log(bits_); }

 private:
  static double capped(std::size_t times) {
    return static_cast<double>(std::min<std::size_t>(times, 8));
  }

  void add_repeat(const Part& part, const Found& found, std::size_t times, bool in_vague_repeat) {
    const bool is_open = part.extent == Extent::open;
    if (is_open) penalty_ += capped(std::max<std::size_t>(times, 3));
    // Any tokens at all are some tokens up to the end.
    if (is_open && breaks_ == Breaks::none) penalty_ = kUnfit;
    add(part.body, found,
        in_vague_repeat || part.extent != Extent::counted || part.count.offset > 0);
  }

  void add_line(const Part& part, const std::vector<const Line*>& lines, bool in_vague_repeat) {
    const bool commands = part.extent == Extent::open && part.singles == 0 && are_commands(lines);
    if (part.extent == Extent::open && !commands) {
      // And any text at all is some lines of some tokens.
      penalty_ += in_vague_repeat || ++open_lists_ > kMostOpenLists ? kUnfit : capped(lines.size());
    }
    for (std::size_t place = 0; place <= part.singles; ++place) {
      add_column(lines, place, place == part.singles, !commands);
    }
  }

  void add_column(const std::vector<const Line*>& lines, std::size_t place, bool is_list,
                  bool has_one_kind) {
    std::size_t numerals = 0;
    std::size_t words = 0;
    double integers = 0;
    double least = kUnfit;
    double most = -kUnfit;
    for (const Line* line : lines) {
      for (const auto token : line->tokens.subspan(place, is_list ? std::dynamic_extent : 1)) {
        const auto value = plain_integer(token);
        ++(value || is_numeral(token) ? numerals : words);
        if (value) {
          ++integers;
          least = std::min(least, static_cast<double>(*value));
          most = std::max(most, static_cast<double>(*value));
        } else {
          bits_ += 4 * static_cast<double>(token.size());
        }
      }
    }
    if (integers > 0) bits_ += integers * std::log2(most - least + 2);
    if (has_one_kind) penalty_ += capped(2 * std::min(numerals, words));
  }

  Breaks breaks_;
  int open_lists_ = 0;
  double penalty_ = 0;
  double bits_ = 50;
};

class OutlineSearch {
 public:
  OutlineSearch(const std::vector<const Sample*>& samples, Breaks breaks) : breaks_(breaks) {
    // Where even the smallest samples are large, there is room to read them this often.
    constexpr std::size_t kFewestReadings = 30;
    std::size_t tokens = 0;
    for (const Sample* sample : samples) {
      start_.push_back({.sample = sample});
      tokens += sample->token_count();
    }
    most_steps_ = std::max(most_steps_, kFewestReadings * tokens);
  }

  // Empty if there is none.
  Parts run() {
    // An outline that is longer than the samples explains nothing.
    std::size_t lines = 0;
    for (const Cursor& cursor : start_) lines += cursor.sample->end();
    const int highest = static_cast<int>(std::min<std::size_t>(lines + 5, kHighestCost));
    for (limit_ = kPartCost; limit_ <= highest && limit_ <= best_cost_ + 2; ++limit_) {
      grow({}, start_, 0, 0, [&](const Parts& parts, int cost) { weigh(parts, cost); });
    }
    return best_;
  }

 private:
  using Finish = std::function<void(const Parts&, int cost)>;

  // Calls `finish` with each sequence that starts with `parts` and costs no more than the limit.
  void grow(const Parts& parts, const Cursors& cursors, int cost, int depth, const Finish& finish) {
    constexpr int kDeepest = 3;
    const std::size_t slots = cursors[0].slots.size();
    if (!spend(100 + (8 + slots * slots) * cursors.size())) return;
    const bool ended = std::ranges::all_of(cursors, &Cursor::at_end);
    if (!parts.empty() && (depth > 0 || ended)) finish(parts, cost);
    if (cost + kPartCost > limit_ || ended || (!parts.empty() && reads_to_end(parts.back()))) {
      return;
    }

    const auto go_on = [&](const Part& part, int total) {
      Cursors after;
      for (const Cursor& cursor : cursors) {
        const bool fits = skip(part, after.emplace_back(cursor));
        if (!spend(1 + after.back().at - cursor.at) || !fits) return;
      }
      Parts longer = parts;
      longer.push_back(part);
      grow(longer, after, total, depth, finish);
    };
    for (const Option& line : line_options(cursors, depth > 0)) {
      if (cost + line.cost <= limit_) go_on(line.part, cost + line.cost);
    }
    if (depth == kDeepest || cost + 2 * kPartCost > limit_) return;
    for (Option& repeat : repeat_options(cursors, depth > 0)) {
      if (cost + repeat.cost + kPartCost > limit_) continue;
      const Cursors starts = first_rounds(repeat.part, cursors);
      if (starts.empty()) continue;
      grow({}, starts, cost + repeat.cost, depth + 1, [&](const Parts& body, int total) {
        repeat.part.body = body;
        go_on(repeat.part, total);
      });
    }
  }

  static bool reads_to_end(const Part& part) {
    return part.is_repeat() && part.extent != Extent::counted;
  }

  void weigh(const Parts& parts, int cost) {
    if (cost < limit_) return;  // it was weighed under an earlier limit
    Found found;
    for (const Cursor& cursor : start_) {
      if (!spend(cursor.sample->token_count()) || !read_sample(parts, *cursor.sample, found)) {
        return;
      }
    }
    Charges charges(breaks_);
    charges.add(parts, found, false);
    const double score = cost + charges.penalty() + charges.spread();
    if (score >= best_score_) return;
    best_ = parts;
    best_cost_ = cost + charges.penalty();
    best_score_ = score;
  }

  // Work is limited by a count and not by time, so that every machine finds the same.
  bool spend(std::size_t steps) {
    steps_ += steps;
    return steps_ < most_steps_;
  }

  Breaks breaks_;
  Cursors start_;
  int limit_ = 0;
  std::size_t steps_ = 0;
  std::size_t most_steps_ = 1'500'000;
  Parts best_;
  double best_cost_ = kUnfit;
  double best_score_ = kUnfit;
};

// Some of the small samples, of all their sizes.
std::vector<const Sample*> few_small(const std::vector<Sample>& samples) {
  constexpr std::size_t kMostSamples = 16;
  constexpr std::size_t kMostTokens = 400;
  std::size_t small = std::min<std::size_t>(samples.size(), 3);
  while (small < samples.size() && samples[small].token_count() <= kMostTokens) ++small;
  const std::size_t count = std::min(small, kMostSamples);
  std::vector<const Sample*> chosen;
  chosen.reserve(count);
  for (std::size_t i = 0; i < count; ++i) chosen.push_back(&samples[i * small / count]);
  return chosen;
}

}  // namespace

std::optional<Outline> find_outline(const std::vector<Sample>& samples, Breaks breaks) {
  constexpr int kMostSearches = 6;
  std::vector<const Sample*> chosen = few_small(samples);
  for (int i = 0; i < kMostSearches; ++i) {
    Outline outline{.parts = OutlineSearch(chosen, breaks).run()};
    if (outline.parts.empty()) break;
    const auto misfit = std::ranges::find_if_not(samples, [&](const Sample& sample) {
      return read_sample(outline.parts, sample, outline.found);
    });
    if (misfit == samples.end()) return outline;
    chosen.push_back(&*misfit);
  }
  return std::nullopt;
}

}  // namespace gauntlet::guess
