#include "description/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "description/boards.hpp"
#include "description/graphs.hpp"
#include "description/printer.hpp"
#include "support/printable.hpp"

namespace gauntlet::description {
namespace {

std::string quoted_options(const std::vector<std::string>& options) {
  return "`" + printable_line(excerpt(join(options, "` or `"), 200)) + "`";
}

// What the input should have, for a message.
std::string wanted_value(const Item& item, Range range) {
  if (item.kind == Item::Kind::option) return quoted_options(item.options);
  const std::string ends = range.low == range.high
                               ? "of " + number_text(item, range.low)
                               : fmt::format("from {} to {}", number_text(item, range.low),
                                             number_text(item, range.high));
  if (item.kind == Item::Kind::word) {
    const std::string& first = item.starting.letters();
    return fmt::format("{}, with a length {} and only the characters `{}`{}", title_of(item), ends,
                       printable_line(item.alphabet.letters()),
                       first.empty() ? "" : " after one of `" + printable_line(first) + "`");
  }
  if (item.places == 0) return fmt::format("{}, an integer {}", title_of(item), ends);
  return fmt::format(
      "{}, a number {} with {}{} after the point", title_of(item), ends,
      item.least_places < item.places ? fmt::format("{} to ", item.least_places) : "",
      plural(static_cast<std::size_t>(item.places), "digit"));
}

class InputReader {
 public:
  InputReader(const Syntax& syntax, const BoundValues& bounds, std::string_view input)
      : syntax_(syntax), state_(syntax, bounds), cursor_(input, syntax.spacing) {}

  std::optional<Misfit> read(Round* record) {
    try {
      read_steps(syntax_.steps, 0, record);
      cursor_.end_input(syntax_.final_newline);
      return std::nullopt;
    } catch (Misfit& misfit) {
      return std::move(misfit);
    } catch (DeadEnd& end) {
      return Misfit{cursor_.offset(), std::move(end.cause)};
    }
  }

 private:
  static Entry* add_entry(Round* record, std::size_t id) {
    return record != nullptr ? &record->emplace_back(Entry{.item = id}) : nullptr;
  }
  static Round* add_round(Entry* entry) {
    return entry != nullptr ? &entry->rounds.emplace_back() : nullptr;
  }

  void end_line() {
    line_end_ = cursor_.offset();
    cursor_.end_line(syntax_.final_newline);
  }

  void read_steps(const Block& steps, std::size_t first, Round* record) {
    for (std::size_t i = first; i < steps.size(); ++i) {
      const Step& step = steps[i];
      switch (step.kind) {
        case Step::Kind::line:
          read_line(step, record);
          break;
        case Step::Kind::repeat:
          read_repeat(step, add_entry(record, step.items.front()));
          break;
        case Step::Kind::choice:
          read_choice(step, add_entry(record, step.items.front()));
          break;
        case Step::Kind::require:
          if (state_.evaluate(step.rule) != 0) break;
          throw Misfit{line_end_, fmt::format("'{}' is not true", printable_line(step.rule_text))};
      }
    }
  }

  void read_line(const Step& step, Round* record) {
    for (const std::size_t id : step.items) {
      const Item& item = syntax_.items[id];
      Entry* const entry = add_entry(record, id);
      const Range range = state_.range(item.range);
      if (entry != nullptr) entry->range = range;
      if (item.kind == Item::Kind::squares) return read_board(id, entry);
      if (item.rows) return read_matrix(id, range, entry);
      item.count ? read_list(id, range, entry) : read_value(id, range, 0, entry);
    }
    end_line();
  }

  bool at_list_end(const Item& item) const {
    if (item.until.empty()) return cursor_.at_line_end();
    const Item& after = *(&item + 1);
    Cursor ahead = cursor_;
    return ahead.accept_gap(gap_before(after, 0)) && ahead.accept_text(item.until, after.touches);
  }

  void read_list(std::size_t id, Range range, Entry* entry) {
    const Item& item = syntax_.items[id];
    const Range counts = state_.counts(*item.count, item);
    state_.start(id, counts.high);
    for (std::int64_t i = 0; i < counts.high && (i < counts.low || !at_list_end(item)); ++i) {
      state_.move_to(id, i);
      read_value(id, range_at(item, range, i), i, entry);
    }
  }

  void read_matrix(std::size_t id, Range range, Entry* entry) {
    const auto [rows, columns] = state_.sides(syntax_.items[id]);
    if (entry != nullptr) entry->columns = columns;
    state_.start(id, rows * columns);
    for (std::int64_t row = 0; row < rows; ++row) {
      for (std::int64_t column = 0; column < columns; ++column) {
        state_.move_to(id, row * columns + column);
        read_value(id, range, column, entry);
      }
      end_line();
    }
  }

  void read_value(std::size_t id, Range range, std::int64_t column, Entry* entry) {
    const Item& item = syntax_.items[id];
    if (item.kind == Item::Kind::word) return read_word(id, column, entry);
    cursor_.pass_gap(gap_before(item, column));
    const std::size_t start = cursor_.offset();
    std::int64_t number = 0;
    if (item.kind == Item::Kind::option ? !accept_option(cursor_, item, number)
                                        : !cursor_.accept_number(item, range, number)) {
      cursor_.fail_expecting(wanted_value(item, range));
    }
    if (item.has_order()) check_order(item, state_.order_broken_by(id, number), start);
    state_.set(id, number);
    if (entry != nullptr) entry->numbers.push_back(number);
  }

  // Takes the longest option that is there.
  static bool accept_option(Cursor& cursor, const Item& item, std::int64_t& number) {
    const Cursor start = cursor;
    bool found = false;
    for (std::size_t i = 0; i < item.options.size(); ++i) {
      Cursor ahead = start;
      if (!ahead.accept_text(item.options[i], item.touches)) continue;
      if (found && ahead.offset() <= cursor.offset()) continue;
      found = true;
      cursor = ahead;
      number = static_cast<std::int64_t>(i);
    }
    return found;
  }

  static void check_order(const Item& item, const char* broken, std::size_t offset) {
    if (broken == nullptr) return;
    throw Misfit{offset, fmt::format("the values of {} are not {}", title_of(item), broken)};
  }

  void read_word(std::size_t id, std::int64_t column, Entry* entry) {
    const Item& item = syntax_.items[id];
    const Range lengths = state_.counts(item.range, item);
    const bool is_empty = lengths.low == 0 && cursor_.at_line_end();
    if (!is_empty) cursor_.pass_gap(gap_before(item, column));
    const Cursor start = cursor_;
    const std::string_view word = is_empty ? "" : cursor_.take_letters(item, lengths.high);
    const auto length = static_cast<std::int64_t>(word.size());
    if (length < lengths.low || length > lengths.high || (length == 0 && !is_empty)) {
      start.fail_expecting(wanted_value(item, lengths));
    }
    if (item.has_order()) {
      check_order(item, state_.order_broken_by(id, std::string(word)), start.offset());
    }
    state_.set(id, length);
    if (entry == nullptr) return;
    Entry& letters = *add_entry(add_round(entry), id);
    letters.is_letters = true;
    letters.range = {0, static_cast<std::int64_t>(item.alphabet.letters().size()) - 1};
    for (std::size_t i = 0; i < word.size(); ++i) {
      letters.numbers.push_back(item.alphabet_at(i).rank(word[i]));
    }
  }

  void read_board(std::size_t id, Entry* entry) {
    const Item& item = syntax_.items[id];
    const auto [rows, columns] = state_.sides(item);
    const std::size_t start = cursor_.offset();
    Grid grid{.columns = static_cast<std::size_t>(columns)};
    const std::size_t run = item.separator.empty() ? grid.columns : 1;
    for (std::int64_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < grid.columns; column += run) {
        cursor_.pass_gap(" ");
        const std::string_view squares = cursor_.take_run(item.alphabet, run);
        if (squares.size() < run) {
          cursor_.fail_expecting(fmt::format("square {} of {} in a row of {}, one of `{}`",
                                             column + squares.size() + 1, columns, title_of(item),
                                             item.alphabet.letters()));
        }
        grid.squares += squares;
      }
      end_line();
    }
    if (auto fault = board_fault(item, grid, state_)) throw Misfit{start, std::move(*fault)};
    state_.set(id, item.is_used ? blank_lines(item, grid) : 0);
    if (entry == nullptr) return;
    entry->columns = columns;
    for (const char square : grid.squares) entry->numbers.push_back(item.alphabet.rank(square));
  }

  void read_repeat(const Step& step, Entry* entry) {
    const std::size_t id = step.items.front();
    const Item& item = syntax_.items[id];
    const Range counts = state_.counts(*item.count, item);
    const auto at_end = [&] {
      if (item.until.empty()) return !item.count->is_exact && cursor_.at_input_end();
      return Cursor(cursor_).accept_line(item.until);
    };
    const Range labels = item.graph ? state_.range(item.range) : Range{};
    std::optional<GraphCheck> graph;
    if (item.graph) graph.emplace(*item.graph, state_.vertices(item), labels.low);
    if (entry != nullptr) entry->range = labels;

    state_.start(id, counts.high);
    std::set<std::string> earlier;
    std::int64_t done = 0;
    for (; done < counts.high && !at_end(); ++done) {
      const std::size_t start = cursor_.offset();
      state_.move_to(id, done);
      read_steps(step.blocks.front(), 0, add_round(entry));
      if (cursor_.offset() == start && ++idle_rounds_ > kMostIdleSteps) {
        throw DeadEnd{item.line, "too many rounds are empty"};
      }
      if (item.distinct_rounds && !earlier.insert(without_layout(cursor_.since(start))).second) {
        throw Misfit{start, "this round is the same as an earlier one"};
      }
      if (!graph) continue;
      if (const char* const fault = graph->add(state_.value(id + 1), state_.value(id + 2))) {
        throw Misfit{start, fmt::format("in {}, {}", title_of(item), fault)};
      }
    }
    if (done < counts.low) {
      cursor_.fail_expecting(fmt::format("round {} of at least {}", done + 1, counts.low));
    }
    if (const char* const fault = graph ? graph->finish() : nullptr) {
      throw Misfit{line_end_, fmt::format("in {}, {}", title_of(item), fault)};
    }
    if (item.until.empty()) return;
    if (!cursor_.accept_line(item.until)) {
      cursor_.fail_expecting(fmt::format("the line `{}` after at most {}",
                                         printable_line(item.until),
                                         plural(static_cast<std::size_t>(done), "round")));
    }
    end_line();
  }

  // The item that the branch starts with, if that is a text.
  const Item* first_text_of(const Block& branch) const {
    const std::vector<std::size_t>& items = branch.front().items;
    const Item* const first = items.empty() ? nullptr : &syntax_.items[items.front()];
    return first != nullptr && first->kind == Item::Kind::option && !first->count ? first : nullptr;
  }

  // Of the faults of all branches, the one that came furthest is reported.
  void read_choice(const Step& step, Entry* entry) {
    const Cursor start = cursor_;
    const std::vector<Wide> totals = state_.totals();
    std::optional<Misfit> furthest;
    for (std::size_t i = 0; i < step.blocks.size(); ++i) {
      const Block& branch = step.blocks[i];
      // Most branches fail at their first word, and this test is much faster than a fault.
      if (const Item* const text = first_text_of(branch)) {
        Cursor ahead = start;
        std::int64_t option = 0;
        if (!ahead.accept_gap("") || !accept_option(ahead, *text, option)) continue;
      }
      Round* const record = add_round(entry);
      try {
        read_line(branch.front(), record);
      } catch (Misfit& misfit) {
        if (!furthest || misfit.offset > furthest->offset) furthest = std::move(misfit);
        if (entry != nullptr) entry->rounds.clear();
        cursor_ = start;
        state_.totals() = totals;
        continue;
      }
      if (entry != nullptr) entry->numbers = {static_cast<std::int64_t>(i)};
      return read_steps(branch, 1, record);
    }
    if (furthest) throw Misfit(*furthest);
    std::vector<std::string> texts;
    for (const Block& branch : step.blocks) {
      for (const std::string& text : first_text_of(branch)->options) texts.push_back(text);
    }
    cursor_.fail_expecting(quoted_options(texts));
  }

  const Syntax& syntax_;
  State state_;
  Cursor cursor_;
  std::size_t line_end_ = 0;  // of the last line that was read
  std::int64_t idle_rounds_ = 0;
};

}  // namespace

std::optional<Misfit> read_input(const Syntax& syntax, const BoundValues& bounds,
                                 std::string_view input, Round* record) {
  return InputReader(syntax, bounds, input).read(record);
}

}  // namespace gauntlet::description
