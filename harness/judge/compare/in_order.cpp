// `lines`, `tokens`, `layout` and `exact`. They differ only in what they make of white space.
#include <fmt/core.h>

#include <algorithm>

#include "judge/compare/modes.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kTokenReach = 24;
constexpr std::size_t kLineReach = 100;

bool is_line_feed(char c) { return c == '\n'; }

// Nothing if it is too long to be seen whole.
std::optional<std::string_view> first_token(std::string_view text) {
  const std::string_view start = text.substr(0, Cursor::kLookAhead);
  const auto size = std::ranges::find_if(start, is_space) - start.begin();
  if (size == Cursor::kLookAhead) return std::nullopt;
  return start.substr(0, size);
}

class OrderedComparison {
 public:
  OrderedComparison(Cursor& output, Cursor& answer, const Comparison& rules)
      : output_(output),
        answer_(answer),
        rules_(rules),
        space_counts_(rules.mode == CompareMode::exact || rules.mode == CompareMode::layout ||
                      (rules.mode == CompareMode::tokens && rules.exact_space)) {}

  std::optional<Finding> run() {
    if (!space_counts_ && !rules_.blank_lines) skip_all_space();
    while (pass_space()) {
      if (output_.at_end() && answer_.at_end()) return std::nullopt;
      if (!pass_token()) break;
    }
    return explain();
  }

 private:
  void skip_all_space() {
    output_.skip(is_space);
    answer_.skip(is_space);
  }

  bool pass_space() {
    if (rules_.mode == CompareMode::layout) return pass_same_layout();
    if (space_counts_) return pass_same_space();
    while (rules_.mode == CompareMode::lines) {
      output_.skip(is_blank);
      answer_.skip(is_blank);
      if (is_line_end(output_.peek()) != is_line_end(answer_.peek())) return false;
      if (!rules_.blank_lines || !is_line_end(answer_.peek())) break;
      if (answer_.at_end() || output_.at_end()) break;
      pass_line_ends();
    }
    skip_all_space();
    return true;
  }

  void pass_line_ends() {
    for (Cursor* const side : {&answer_, &output_}) {
      if (side->ahead().starts_with("\r\n")) side->step();
      side->step();
    }
  }

  bool pass_same_layout() {
    while (true) {
      while (is_blank(answer_.peek()) && answer_.peek() == output_.peek()) {
        answer_.step();
        output_.step();
      }
      if (!is_space(answer_.peek()) && !is_space(output_.peek())) return true;
      output_.skip(is_blank);
      answer_.skip(is_blank);
      if (!is_line_end(answer_.peek()) || !is_line_end(output_.peek())) return false;
      if (answer_.at_end() || output_.at_end()) {
        skip_all_space();
        return answer_.at_end() && output_.at_end();
      }
      pass_line_ends();
    }
  }

  bool pass_same_space() {
    while (!answer_.at_end() && is_space(answer_.peek())) {
      if (output_.at_end()) return pass_last_line_end(answer_, output_);
      if (rules_.loose_line_ends && output_.ahead().starts_with("\r\n")) output_.step();
      if (answer_.peek() == '\r' && output_.peek() == '\n') {
        if (answer_.ahead().starts_with("\r\n")) answer_.step();
      } else if (answer_.peek() != output_.peek()) {
        return false;
      }
      answer_.step();
      output_.step();
    }
    if (answer_.at_end() && pass_last_line_end(output_, answer_)) return true;
    return output_.at_end() || !is_space(output_.peek());
  }

  // Passes a line end that is all that `longer` has left, where `ended` stops within its last line.
  bool pass_last_line_end(Cursor& longer, const Cursor& ended) const {
    if (!rules_.loose_line_ends || ended.column() == 1) return false;
    if (longer.ahead() != "\n" && longer.ahead() != "\r\n") return false;
    longer.skip(is_line_end);
    return true;
  }

  std::size_t shared_token_start(std::string_view expected, std::string_view actual) const {
    const std::size_t most = std::min(expected.size(), actual.size());
    std::size_t size = 0;
    while (size < most && !is_space(expected[size]) &&
           (expected[size] == actual[size] ||
            (rules_.ignore_case && fold_case(expected[size]) == fold_case(actual[size])))) {
      ++size;
    }
    return size;
  }

  // On failure both cursors stand at the first byte that differs.
  bool pass_token() {
    for (bool at_start = true;; at_start = false) {
      const std::string_view expected = answer_.ahead();
      const std::string_view actual = output_.ahead();
      const std::size_t shared = shared_token_start(expected, actual);
      const bool may_go_on =
          shared >= Cursor::kLookAhead && (shared == expected.size() || shared == actual.size());
      const bool same = (shared == expected.size() || is_space(expected[shared])) &&
                        (shared == actual.size() || is_space(actual[shared]));
      if (!same && at_start && pass_number(expected, actual)) return true;
      answer_.advance(shared);
      output_.advance(shared);
      shared_ = (at_start ? 0 : shared_) + shared;
      if (may_go_on) continue;
      if (same) shared_ = 0;
      return same;
    }
  }

  bool pass_number(std::string_view expected, std::string_view actual) {
    if (!rules_.has_tolerance()) return false;
    const auto wanted = first_token(expected);
    const auto got = first_token(actual);
    if (!wanted || !got || !within_tolerance(*wanted, *got, rules_)) return false;
    answer_.advance(wanted->size());
    output_.advance(got->size());
    return true;
  }

  std::optional<std::string> line_at(Cursor& side) const {
    if (side.at_end() && side.column() == 1) return std::nullopt;
    const bool keeps_cr = space_counts_ && rules_.mode != CompareMode::layout && &side == &output_;
    return side.around(keeps_cr ? is_line_feed : is_line_end, kLineReach);
  }

  std::string show(Cursor& side) const {
    if (side.at_end() && (space_counts_ ? side.column() == 1 : shared_ == 0)) {
      return "the end of the output";
    }
    if (space_counts_) return show_line(side);
    if (shared_ == 0 && is_space(side.peek())) return "the end of the line";
    return printable_line(side.around(is_space, kTokenReach));
  }

  std::string show_line(Cursor& side) const {
    const std::string line =
        side.around(rules_.mode == CompareMode::layout ? is_line_end : is_line_feed, kTokenReach);
    const bool ends = !line.ends_with("…") && contains(side.ahead(), "\n");
    return '"' + printable_line(line) + (ends ? "\\n\"" : "\"");
  }

  Finding explain() {
    Finding finding{.difference = {output_.line(), line_at(answer_), line_at(output_)},
                    .column = output_.column(),
                    .what = fmt::format("expected {}, got {}", show(answer_), show(output_))};
    // A token that is shown whole is placed by its start.
    if (!space_counts_ && shared_ <= kTokenReach) finding.column = output_.column(shared_);
    return finding;
  }

  Cursor& output_;
  Cursor& answer_;
  const Comparison& rules_;
  bool space_counts_;
  std::uint64_t shared_ = 0;  // how much of the current token was alike
};

}  // namespace

std::optional<Finding> compare_in_order(Cursor& output, Cursor& answer, const Comparison& rules) {
  return OrderedComparison(output, answer, rules).run();
}

}  // namespace gauntlet::judge
