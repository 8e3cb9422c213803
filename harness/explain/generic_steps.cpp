#include "explain/generic_steps.hpp"

#include "explain/layout.hpp"
#include "support/text.hpp"

namespace gauntlet::explain {
namespace {

struct Stretch {
  std::size_t start = 0;
  std::size_t size = 0;

  std::size_t end() const { return start + size; }
};

// A number in the input.
struct NumberAt {
  std::size_t line = 0;
  std::size_t cell = 0;
  std::int64_t value = 0;
};

// The ranges that may be dropped. For a short sequence these are all ranges. For a long one they
// are its halves, its quarters and so on.
std::vector<Stretch> stretches_of(std::size_t count) {
  constexpr std::size_t kShort = 16;
  const bool every = count <= kShort;
  std::vector<Stretch> stretches;
  for (std::size_t size = every ? count : count / 2; size > 0; size = every ? size - 1 : size / 2) {
    for (std::size_t start = 0; start + size <= count; start += every ? 1 : size) {
      stretches.push_back({start, size});
    }
  }
  return stretches;
}

template <typename Item>
void erase_stretch(std::vector<Item>& items, Stretch stretch) {
  const auto first = items.begin() + static_cast<std::ptrdiff_t>(stretch.start);
  items.erase(first, first + static_cast<std::ptrdiff_t>(stretch.size));
}

class StepOffers {
 public:
  StepOffers(const std::string& input, const TakeStep& take)
      : layout_(layout_of(input)), take_(take) {}

  bool offer_all() { return drop_lines() || drop_columns() || lower_numbers(); }

 private:
  bool offer(const InputLines& layout) { return take_(text_of(layout)); }

  bool offer_with(InputLines layout, const NumberAt& number, std::int64_t value) {
    layout[number.line].cells[number.cell] = std::to_string(value);
    return offer(layout);
  }

  bool offer_lowered(const InputLines& layout, const NumberAt& count, std::size_t amount) {
    const auto by = static_cast<std::int64_t>(amount);
    return count.value >= by && offer_with(layout, count, count.value - by);
  }

  // The numbers that may count something on line `end`: those that open the input, and those on
  // the few short lines before it. None is above `most`.
  std::vector<NumberAt> counts_before(std::size_t end, std::size_t most) const {
    constexpr std::size_t kHeaderCells = 4;
    constexpr std::size_t kNearLines = 2;
    std::vector<NumberAt> counts;
    std::size_t near = 0;
    for (std::size_t line = end; line-- > 0;) {
      const auto& cells = layout_[line].cells;
      if (layout_[line].word || cells.size() > kHeaderCells) continue;
      if (line >= 2 && near++ >= kNearLines) continue;
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const std::int64_t value = parse_integer(cells[cell]).value_or(0);
        if (value > 0 && value <= static_cast<std::int64_t>(most)) {
          counts.push_back({line, cell, value});
        }
      }
    }
    return counts;
  }

  bool drop_lines() {
    for (const Stretch lines : stretches_of(layout_.size())) {
      if (lines.size == layout_.size()) continue;
      InputLines rest = layout_;
      erase_stretch(rest, lines);
      for (const NumberAt& count : counts_before(lines.start, layout_.size())) {
        // The number may count these lines, or it may count data sets of which these lines are one.
        if (offer_lowered(rest, count, lines.size)) return true;
        if (lines.size > 1 && offer_lowered(rest, count, 1)) return true;
      }
      if (offer(rest)) return true;
    }
    return false;
  }

  bool same_width(std::size_t one, std::size_t other) const {
    return layout_[one].cells.size() == layout_[other].cells.size();
  }

  bool drop_columns() {
    for (std::size_t start = 0; start < layout_.size();) {
      std::size_t end = start + 1;
      while (end < layout_.size() && same_width(start, end)) ++end;
      if (drop_columns_of({start, end - start})) return true;
      // The first line may be a header that happens to be as wide as the rows.
      if (end - start > 1 && drop_columns_of({start + 1, end - start - 1})) return true;
      start = end;
    }
    return false;
  }

  bool drop_columns_of(Stretch rows) {
    const std::size_t width = layout_[rows.start].cells.size();
    for (const Stretch columns : stretches_of(width)) {
      if (columns.size == width) continue;
      InputLines rest = layout_;
      for (std::size_t row = rows.start; row < rows.end(); ++row) {
        erase_stretch(rest[row].cells, columns);
      }
      if (offer_narrower(rest, rows, columns) || offer(rest)) return true;
    }
    return false;
  }

  bool offer_narrower(const InputLines& rest, Stretch rows, Stretch columns) {
    const auto& cells = layout_[rows.start].cells;
    const auto width = static_cast<std::int64_t>(cells.size());
    const bool counts_itself = columns.start > 0 && parse_integer(cells[0]) == width - 1;
    if (counts_itself && offer_lowered(rest, {rows.start, 0, width - 1}, columns.size)) return true;

    for (const NumberAt& count : counts_before(rows.start, cells.size())) {
      if (count.value != width) continue;
      if (offer_lowered(rest, count, columns.size)) return true;
      if (rows.size < cells.size()) continue;
      // One number may give both sides of a square.
      for (const Stretch dropped : stretches_of(cells.size())) {
        const bool near_diagonal = cells.size() <= 8 || dropped.start == columns.start;
        if (dropped.size != columns.size || !near_diagonal) continue;
        InputLines square = rest;
        erase_stretch(square, {rows.start + dropped.start, dropped.size});
        if (offer_lowered(square, count, columns.size)) return true;
      }
    }
    return false;
  }

  bool lower_numbers() {
    for (std::size_t line = 0; line < layout_.size(); ++line) {
      for (std::size_t cell = 0; cell < layout_[line].cells.size(); ++cell) {
        const NumberAt number{line, cell, parse_integer(layout_[line].cells[cell]).value_or(0)};
        if (lower(number)) return true;
      }
    }
    return false;
  }

  // Lowers each number towards zero, by ever smaller steps. Repeating this is a binary search.
  bool lower(const NumberAt& number) {
    if (number.value == 0) return false;
    if (offer_with(layout_, number, 0)) return true;
    const std::int64_t unit = number.value < 0 ? -1 : 1;
    if (number.value != unit && offer_with(layout_, number, unit)) return true;
    for (std::int64_t step = number.value / 2; step != 0; step /= 2) {
      if (offer_with(layout_, number, number.value - step)) return true;
    }
    return false;
  }

  InputLines layout_;
  const TakeStep& take_;
};

}  // namespace

bool offer_generic_steps(const std::string& input, const TakeStep& take) {
  return StepOffers(input, take).offer_all();
}

}  // namespace gauntlet::explain
