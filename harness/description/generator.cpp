// The generator writes values in order. At a dead end it tries the round again, then the round
// around that, and at last the whole input.
#include "description/generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "description/boards.hpp"
#include "description/chooser.hpp"
#include "description/cursor.hpp"
#include "description/graphs.hpp"
#include "description/intervals.hpp"
#include "description/printer.hpp"
#include "support/interrupt.hpp"
#include "support/printable.hpp"

namespace gauntlet::description {
namespace {

// The work that dead ends have cost, in bytes written. It ends a search that finds nothing.
struct Waste {
  static constexpr std::size_t kOfDeadEnd = 1000;
  static constexpr std::size_t kMost = 50'000'000;

  std::size_t bytes = 0;
};

class InputMaker {
 public:
  InputMaker(const Syntax& syntax, const Call& call, const Wish& sizes, std::size_t most_bytes,
             Random& random, Waste& waste)
      : syntax_(syntax),
        call_(call),
        most_bytes_(most_bytes),
        random_(random),
        waste_(waste),
        state_(syntax, call.bounds),
        chooser_(syntax, call, sizes, state_, random) {}

  std::string make() {
    try {
      write_steps(syntax_.steps);
    } catch (DeadEnd& end) {
      waste_.bytes += Waste::kOfDeadEnd + printer_.text().size();
      if (end.line == 0) end.line = line_;
      throw;
    }
    return printer_.finish(syntax_);
  }

 private:
  // `more` values are about to be written.
  void check_length(std::int64_t more = 0) {
    check_room(more);
    if (more > 0) printer_.expect(more);
  }

  void check_room(Wide bytes) const {
    if (printer_.text().size() + bytes <= Wide{most_bytes_}) return;
    syntax_.fail(line_, fmt::format("the input would be longer than {} MiB", most_bytes_ >> 20U),
                 "Narrow its sizes in the call, or limit their sum with 'require'.");
  }

  void write_steps(const Block& steps) {
    for (const Step& step : steps) {
      line_ = step.line;
      switch (step.kind) {
        case Step::Kind::line:
          write_line(step);
          break;
        case Step::Kind::repeat:
          write_repeat(step);
          break;
        case Step::Kind::choice:
          write_choice(step);
          break;
        case Step::Kind::require:
          if (state_.evaluate(step.rule) != 0) break;
          throw DeadEnd{step.line, fmt::format("'{}' was not true", printable_line(step.rule_text)),
                        kRareRuleRemedy};
      }
    }
  }

  void write_choice(const Step& step) {
    const std::int64_t branch =
        chooser_.number(step.items.front(), {0, std::ssize(step.blocks) - 1});
    write_steps(step.blocks[static_cast<std::size_t>(branch)]);
  }

  void write_line(const Step& step) {
    for (const std::size_t id : step.items) {
      const Item& item = syntax_.items[id];
      if (item.kind == Item::Kind::squares) return write_board(id);
      if (item.rows) return write_matrix(id);
      if (item.is_vertex) {
        write_number(id, 0, id == step.items.front() ? edge_labels_.low : edge_labels_.high);
      } else if (item.count) {
        write_list(id);
      } else {
        write_value(id, state_.range(item.range), 0);
      }
    }
    printer_.end_line();
  }

  void write_number(std::size_t id, std::int64_t column, std::int64_t number) {
    printer_.number(syntax_.items[id], column, number);
    state_.set(id, number);
  }

  void write_value(std::size_t id, Range range, std::int64_t column) {
    const Item& item = syntax_.items[id];
    if (item.kind != Item::Kind::word) return write_number(id, column, chooser_.number(id, range));
    check_length(std::clamp<std::int64_t>(range.low, 0, kMostValues));
    const std::string word = chooser_.word(id);
    printer_.word(item, column, word);
    state_.set(id, std::ssize(word));
  }

  void write_list(std::size_t id) {
    const Item& item = syntax_.items[id];
    const Range range = state_.range(item.range);
    const std::int64_t count = chooser_.count(id, state_.counts(*item.count, item));
    if (item.kind == Item::Kind::word) check_room(Wide{count} * range.low);
    check_length(count);
    const std::vector<std::uint32_t> parents =
        item.is_parents ? make_parents(count + 1, call_.items[id].family, random_)
                        : std::vector<std::uint32_t>();
    state_.start(id, count);
    for (std::int64_t i = 0; i < count; ++i) {
      state_.move_to(id, i);
      if (item.is_parents) {
        write_number(id, i, narrow(Wide{range.low} + parents[static_cast<std::size_t>(i)]));
      } else {
        write_value(id, range, i);
      }
    }
    check_length();
  }

  void write_matrix(std::size_t id) {
    const Item& item = syntax_.items[id];
    const Range range = state_.range(item.range);
    const auto [rows, columns] = state_.sides(item);
    check_length(rows * (columns + 1));
    state_.start(id, rows * columns);
    for (std::int64_t row = 0; row < rows; ++row) {
      for (std::int64_t column = 0; column < columns; ++column) {
        state_.move_to(id, row * columns + column);
        write_value(id, range, column);
      }
      printer_.end_line();
    }
    check_length();
  }

  void write_board(std::size_t id) {
    const Item& item = syntax_.items[id];
    const ItemWishes& wishes = call_.items[id];
    const auto [rows, columns] = state_.sides(item);
    check_length(rows * (columns + 1));
    const Grid grid = make_board(item, state_, wishes.family, wishes.settings, random_);
    printer_.board(item, grid.squares, rows);
    if (auto fault = board_fault(item, grid, state_)) {
      throw DeadEnd{item.line, std::move(*fault), kRareRuleRemedy};
    }
    state_.set(id, item.is_used ? blank_lines(item, grid) : 0);
  }

  std::vector<Edge> make_edges(std::size_t id, Range counts) {
    const Item& item = syntax_.items[id];
    const std::int64_t vertices = state_.vertices(item);
    const Range possible = edge_counts(*item.graph, vertices);
    if (possible.low > counts.high || possible.high < counts.low) {
      throw DeadEnd{item.line, fmt::format("no such graph has {} vertices and {} edges", vertices,
                                           counts.low)};
    }
    const std::int64_t count = chooser_.count(
        id, {std::max(counts.low, possible.low), std::min(counts.high, possible.high)});
    check_length(count);
    return make_graph(*item.graph, vertices, count, call_.items[id].family, random_);
  }

  void check_room_for_rounds(const Step& step, std::int64_t count) const {
    // A short inner repeat may start very often, and the one around it has been checked.
    constexpr std::int64_t kFewRounds = 64;
    const std::size_t id = step.items.front();
    if (count < kFewRounds && !syntax_.items[id].repeats.empty()) return;
    Intervals known(syntax_, call_.bounds);
    for (std::size_t earlier = 0; earlier < id; ++earlier) {
      known.fix(earlier, state_.value(earlier));
    }
    check_room(count * known.least_bytes(step.blocks.front()));
  }

  void write_repeat(const Step& step) {
    const std::size_t id = step.items.front();
    const Item& item = syntax_.items[id];
    const Range counts = state_.counts(*item.count, item);
    const std::vector<Edge> edges = item.graph ? make_edges(id, counts) : std::vector<Edge>();
    const std::int64_t first_label = item.graph ? state_.range(item.range).low : 0;
    const std::int64_t count = item.graph ? std::ssize(edges) : chooser_.count(id, counts);
    check_room_for_rounds(step, count);
    check_length(count);
    state_.start(id, count);
    std::set<std::string> earlier;
    for (std::int64_t i = 0; i < count; ++i) {
      if (item.graph) {
        const auto [from, to] = edges[static_cast<std::size_t>(i)];
        edge_labels_ = {first_label + from, first_label + to};
      }
      state_.move_to(id, i);
      write_round(step, item, earlier);
      if (i % 4096 == 4095) check_interrupt();
    }
    if (!item.until.empty()) printer_.line(item.until);
  }

  void write_round(const Step& step, const Item& item, std::set<std::string>& earlier) {
    constexpr int kTriesForRound = 40;
    const std::size_t start = printer_.text().size();
    const std::vector<Wide> totals = state_.totals();
    for (int tried = 1;; ++tried) {
      try {
        write_steps(step.blocks.front());
        check_round(item, std::string_view(printer_.text()).substr(start), earlier);
        chooser_.set_retry(false);
        return;
      } catch (const DeadEnd&) {
        waste_.bytes += Waste::kOfDeadEnd + printer_.text().size() - start;
        // A long input may have a dead end in many of its rounds.
        if (tried == kTriesForRound || waste_.bytes > Waste::kMost + Waste::kOfDeadEnd * start) {
          throw;
        }
        printer_.cut_to(start);
        state_.totals() = totals;
        chooser_.set_retry(true);
      }
    }
  }

  void check_round(const Item& item, std::string_view text, std::set<std::string>& earlier) {
    check_length();
    if (text.empty() && ++idle_rounds_ > kMostIdleSteps) {
      syntax_.fail(item.line, "too many rounds of this repeat are empty", "Repeat it less often.");
    }
    if (!item.until.empty() && Cursor(text, syntax_.spacing).accept_line(item.until)) {
      throw DeadEnd{item.line, "a round starts with the line that ends the repeat"};
    }
    if (item.distinct_rounds && !earlier.insert(without_layout(text)).second) {
      throw DeadEnd{item.line, "there are too few different rounds"};
    }
  }

  const Syntax& syntax_;
  const Call& call_;
  std::size_t most_bytes_;
  Random& random_;
  Waste& waste_;
  State state_;
  Chooser chooser_;
  Printer printer_;
  Range edge_labels_;  // the two ends of the edge that is being written
  int line_ = 0;
  std::int64_t idle_rounds_ = 0;
};

// Sizes give way step by step, since the rules may need larger or smaller ones.
Wish loosened(Wish sizes) {
  if (sizes.end == Wish::End::least) sizes.range = {0, 1};
  sizes.end = Wish::End::none;
  if (sizes.range) {
    sizes.range = {sizes.range->low / 2, std::min(sizes.range->high, kMostValues) * 2 + 1};
  }
  return sizes;
}

}  // namespace

std::string generate_input(const Syntax& syntax, const Call& call, std::uint64_t seed,
                           std::size_t most_bytes) {
  constexpr int kFewestTries = 40;
  constexpr int kMostTries = 2000;
  constexpr int kTriesForSizes = 20;
  Random random(seed);
  Waste waste;
  Wish sizes = call.sizes;
  for (int tried = 1;; ++tried) {
    try {
      return InputMaker(syntax, call, sizes, most_bytes, random, waste).make();
    } catch (const DeadEnd& end) {
      check_interrupt();
      if (tried % kTriesForSizes == 0) sizes = loosened(sizes);
      if (tried < kFewestTries || (tried < kMostTries && waste.bytes < Waste::kMost)) continue;
      syntax.fail(end.line,
                  fmt::format("no input was found{} in {} tries: {}",
                              call.text.empty() ? "" : " for '" + printable_line(call.text) + "'",
                              tried, end.cause),
                  end.remedy);
    }
  }
}

}  // namespace gauntlet::description
