// Reads the lines of a description, and builds its steps from their indentation.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "description/item_parser.hpp"
#include "description/syntax.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

constexpr std::size_t kMostTextBytes = 65536;
constexpr std::size_t kMostItems = 1000;
constexpr std::size_t kMostLevels = 8;
constexpr std::string_view kRepeatExample = R"(repeat 1..50 times until "0 0":)";

bool may_start_with(const Item& item, char letter) {
  if (item.kind == Item::Kind::word) return item.alphabet_at(0).has(letter);
  if (item.kind == Item::Kind::option) {
    return std::ranges::any_of(item.options,
                               [&](const std::string& text) { return text.starts_with(letter); });
  }
  const Formula& high = item.range.high;
  return is_digit(letter) && (high.op != Formula::Op::number || high.number >= 0);
}

// The characters that the reader would take for more of this value.
std::string_view letters_that_extend(const Item& item) {
  const auto is_number = [](const Formula& end) { return end.op == Formula::Op::number; };
  const auto& [low, high, is_exact] = item.range;
  if (item.kind == Item::Kind::option) return "";
  if (item.kind == Item::Kind::word) {
    if (is_exact || (is_number(low) && is_number(high) && low.number == high.number)) return "";
    return item.alphabet.letters();
  }
  const bool outgrows_padding = is_number(high) && high.number >= power_of_ten(item.padded);
  const bool has_one_width =
      item.places > 0 ? item.least_places == item.places : item.padded > 0 && !outgrows_padding;
  return has_one_width ? "" : "0123456789";
}

class StepParser {
 public:
  StepParser(std::string_view text, Syntax& syntax, int first_line)
      : syntax_(syntax), scope_{syntax}, texts_(split_lines(without_bom(text))) {
    int number = first_line;
    for (const std::string& line : texts_) {
      Tokens tokens(line, syntax, number++);
      if (tokens.at_end()) continue;
      const std::size_t indent = tokens.peek().offset;
      if (line.find_first_not_of(' ') != indent) {
        tokens.fail("this line is indented with a tab", "Indent with spaces.");
      }
      lines_.push_back({indent, std::move(tokens)});
    }
  }

  Block parse(int first_line) {
    while (next_ < lines_.size() && parse_spacing(lines_[next_].tokens)) ++next_;
    if (next_ == lines_.size()) {
      syntax_.fail(first_line, "the description is empty", "Describe a line, as in n: 1..100");
    }
    Block steps;
    parse_steps(lines_[next_].indent, steps);
    if (next_ < lines_.size()) refuse_indent();
    return steps;
  }

 private:
  struct Line {
    std::size_t indent;
    Tokens tokens;
  };

  // Whether the line starts with this word, and the word is not the name of a value.
  static bool accept_keyword(Tokens& tokens, std::string_view word) {
    return !tokens.is(":", 1) && !tokens.is("[", 1) && tokens.accept(word);
  }

  bool parse_spacing(Tokens& tokens) {
    if (accept_keyword(tokens, "spacing")) {
      syntax_.spacing = tokens.is("free") ? Spacing::free : Spacing::loose;
      if (!tokens.accept("free")) tokens.expect("loose", "spacing loose, or spacing free");
    } else if (accept_keyword(tokens, "no")) {
      for (const char* word : {"final", "newline"}) tokens.expect(word, "no final newline");
      syntax_.final_newline = false;
    } else {
      return false;
    }
    tokens.expect_end("spacing loose");
    return true;
  }

  [[noreturn]] void refuse_indent() const {
    lines_[next_].tokens.fail("this line is not indented like any above it",
                              "Indent only under 'repeat' and 'one of', and each block evenly.");
  }

  bool is_indented_under(std::size_t indent) const {
    return next_ < lines_.size() && lines_[next_].indent > indent;
  }

  void parse_steps(std::size_t indent, Block& steps) {
    while (next_ < lines_.size() && lines_[next_].indent >= indent) {
      if (is_indented_under(indent)) refuse_indent();
      steps.push_back(parse_step(lines_[next_++]));
    }
  }

  // Runs `parse` in a new block, whose names end with it.
  void in_block(const Tokens& tokens, const std::function<void()>& parse) {
    if (++level_ > kMostLevels) {
      tokens.fail(fmt::format("this is nested more than {} levels deep", kMostLevels),
                  "Describe the input with fewer levels.");
    }
    scope_.outer_blocks.push_back(scope_.block);
    const std::size_t outer = std::exchange(scope_.block, scope_.outer_blocks.size() - 1);
    parse();
    scope_.block = outer;
    --level_;
  }

  void require_body(const Line& line) const {
    if (is_indented_under(line.indent)) return;
    line.tokens.fail("no lines are indented under this one", "Indent the lines that belong to it.");
  }

  std::size_t add(Item item, const Tokens& tokens) {
    const std::size_t id = syntax_.items.size();
    if (id == kMostItems) {
      tokens.fail(fmt::format("the description has more than {} values", kMostItems),
                  "Use lists and 'repeat'.");
    }
    for (const Item& other : syntax_.items) {
      if (item.name.empty() || other.name != item.name) continue;
      if (!scope_.encloses(other.block, scope_.block)) continue;
      tokens.fail(fmt::format("there is already a value '{}', on line {}", item.name, other.line),
                  "Rename one of the two.");
    }
    item.line = tokens.line();
    item.block = scope_.block;
    item.repeats = scope_.repeats;
    item.sequence = item.count || item.repeats.empty() ? id : item.repeats.back();
    syntax_.items.push_back(std::move(item));
    return id;
  }

  Step parse_step(Line& line) {
    Tokens& tokens = line.tokens;
    if (accept_keyword(tokens, "repeat")) return parse_repeat(line);
    if (accept_keyword(tokens, "one")) return parse_choice(line);
    if (parse_spacing(tokens)) tokens.fail("this line comes too late", "Move it to the top.");
    if (!accept_keyword(tokens, "require")) return parse_line(tokens);
    Step step{.kind = Step::Kind::require, .line = tokens.line(), .rule_text = tokens.rest()};
    step.rule = parse_formula(tokens, scope_);
    tokens.expect_end("require k <= n and n != 3");
    return step;
  }

  Step parse_rounds(Item rounds, const Tokens& tokens, const std::function<void(Block&)>& parse) {
    Step step{.kind = Step::Kind::repeat, .line = tokens.line()};
    step.items = {add(std::move(rounds), tokens)};
    scope_.repeats.push_back(step.items.front());
    in_block(tokens, [&] { parse(step.blocks.emplace_back()); });
    scope_.repeats.pop_back();
    return step;
  }

  Step parse_repeat(Line& line) {
    Tokens& tokens = line.tokens;
    Item rounds{.kind = Item::Kind::rounds, .count = parse_span(tokens, scope_)};
    tokens.expect("times", kRepeatExample);
    rounds.distinct_rounds = tokens.accept("distinct");
    if (tokens.accept("as")) rounds.name = parse_name(tokens);
    if (tokens.accept("until")) rounds.until = tokens.quoted(kRepeatExample);
    tokens.expect(":", kRepeatExample);
    tokens.expect_end(kRepeatExample);
    require_body(line);
    return parse_rounds(std::move(rounds), tokens,
                        [&](Block& body) { parse_steps(lines_[next_].indent, body); });
  }

  Step parse_choice(Line& line) {
    Tokens& tokens = line.tokens;
    for (const char* word : {"of", ":"}) tokens.expect(word, "one of:");
    tokens.expect_end("one of:");
    require_body(line);
    Step step{.kind = Step::Kind::choice, .line = tokens.line()};
    step.items = {add({.kind = Item::Kind::choice}, tokens)};
    const std::size_t indent = lines_[next_].indent;
    while (is_indented_under(line.indent)) {
      if (lines_[next_].indent != indent) refuse_indent();
      in_block(tokens, [&] {
        Block& branch = step.blocks.emplace_back();
        branch.push_back(parse_step(lines_[next_++]));
        if (branch.front().kind != Step::Kind::line) {
          syntax_.fail(branch.front().line, "a choice must start with a line of values",
                       "Indent this under such a line.");
        }
        if (is_indented_under(indent)) parse_steps(lines_[next_].indent, branch);
      });
    }
    syntax_.items[step.items.front()].range = places_below(step.blocks.size());
    return step;
  }

  // A graph is a repeat of one line, which starts with two vertices.
  Step parse_line(Tokens& tokens) {
    Step line{.line = tokens.line()};
    if (accept_keyword(tokens, "blank")) {
      tokens.expect("line", "blank line");
      tokens.expect_end("blank line");
      return line;
    }
    Item first = parse_item(tokens, scope_);
    if (!first.graph) {
      line.items = {add(std::move(first), tokens)};
      parse_rest_of_line(tokens, line);
      return line;
    }
    const Item vertex{.range = first.range, .is_vertex = true};
    return parse_rounds(std::move(first), tokens, [&](Block& body) {
      line.items = {add(vertex, tokens), add(vertex, tokens)};
      parse_rest_of_line(tokens, line);
      body.push_back(std::move(line));
    });
  }

  void parse_rest_of_line(Tokens& tokens, Step& line) {
    while (tokens.is(",") || tokens.is("~")) {
      const bool joined = tokens.take().text == "~";
      Item item = parse_item(tokens, scope_);
      item.joined = joined;
      link(syntax_.items[line.items.back()], item, tokens);
      line.items.push_back(add(std::move(item), tokens));
    }
    if (!tokens.at_end()) tokens.fail_expecting("a comma", "n: 1..100, k: 1..n");
    for (const std::size_t id : line.items) {
      Item& item = syntax_.items[id];
      // Only the end of a line can show that a word is empty.
      if (item.kind != Item::Kind::word || (id == line.items.back() && !item.count)) continue;
      item.range.low = combine(Formula::Op::greatest, item.range.low, number_formula(1));
    }
  }

  // Checks that the end of `before` can be told when `after` follows it on the line.
  static void link(Item& before, const Item& after, const Tokens& tokens) {
    if (before.rows || after.rows || after.graph) {
      tokens.fail("a matrix, a board, a tree or a graph needs a line of its own",
                  "Start a new line for it.");
    }
    if (before.is_text && !after.joined) {
      tokens.fail("a text runs to the end of its line",
                  R"(Use 'word', or end the text with a sign, as in ~ ";")");
    }
    const auto starts_after = [&](char letter) { return may_start_with(after, letter); };
    if (after.joined && std::ranges::any_of(letters_that_extend(before), starts_after)) {
      tokens.fail(fmt::format("the end of {} cannot be told from the start of {}", title_of(before),
                              title_of(after)),
                  "Give it one width, with 'padded' or an exact length. Or put a sign between "
                  "them that it cannot hold.");
    }
    before.touches |= after.joined;
    if (!before.count || before.count->is_exact) return;
    if (after.options.size() != 1 || after.count) {
      tokens.fail(fmt::format("the end of the list {} cannot be told", title_of(before)),
                  "Give it an exact count, or end it with the line or with a fixed text.");
    }
    before.until = after.options.front();
  }

  Syntax& syntax_;
  Scope scope_;
  std::vector<std::string> texts_;
  std::vector<Line> lines_;
  std::size_t next_ = 0;
  std::size_t level_ = 0;
};

// A repeat that only the end of the input ends must be the last thing in it.
void check_open_repeats(const Syntax& syntax, const Block& steps, bool is_last) {
  for (std::size_t i = steps.size(); i-- > 0;) {
    const Step& step = steps[i];
    if (step.kind == Step::Kind::require) continue;
    const bool is_repeat = step.kind == Step::Kind::repeat;
    const Item* const rounds = is_repeat ? &syntax.items[step.items.front()] : nullptr;
    if (is_repeat && !is_last && !rounds->count->is_exact && rounds->until.empty()) {
      syntax.fail(step.line, "this runs to the end of the input, but more may follow it",
                  "Give it an exact count. A 'repeat' may also end with 'until'.");
    }
    for (const Block& block : step.blocks) check_open_repeats(syntax, block, is_last && !is_repeat);
    is_last = false;
  }
}

}  // namespace

void Syntax::fail(int line, std::string cause, std::string remedy) const {
  throw InputError(Diagnostic{
      .file = file, .line = line, .cause = std::move(cause), .remedy = std::move(remedy)});
}

std::string title_of(const Item& item) {
  if (!item.name.empty()) return fmt::format("'{}'", item.name);
  if (item.is_vertex) return "a vertex";
  return item.kind == Item::Kind::rounds ? "the repeat" : "the text";
}

Syntax parse_syntax(std::string_view text, const std::string& file, int first_line) {
  Syntax syntax{.file = file};
  if (text.size() > kMostTextBytes) {
    syntax.fail(first_line, "the description is longer than 64 KiB", "Use lists and 'repeat'.");
  }
  syntax.steps = StepParser(text, syntax, first_line).parse(first_line);
  check_open_repeats(syntax, syntax.steps, true);
  analyse(syntax);
  return syntax;
}

}  // namespace gauntlet::description
