#include "description/item_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "description/description.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

constexpr std::string_view kWordExample = R"(s: word 1..20 of "a-z")";
constexpr std::string_view kBoardExample =
    R"(grid[h][w]: squares ".#SE" with 1 "S" with 1 "E" path "S" to "E" avoiding "#")";
constexpr std::string_view kGraphExample = "edges[m]: graph on 1..n simple connected";

Span exactly(const Formula& formula) { return {formula, formula, true}; }

bool is_letter_range(char first, char last) {
  const auto within = [&](char least, char most) { return least <= first && last <= most; };
  return first <= last && (within('0', '9') || within('a', 'z') || within('A', 'Z'));
}

class ItemParser {
 public:
  ItemParser(Tokens& tokens, Scope& scope) : tokens_(tokens), scope_(scope) {}

  Item parse() && {
    item_.line = tokens_.line();
    if (tokens_.peek().kind != Token::Kind::quoted) {
      item_.name = parse_name(tokens_);
      parse_counts();
      tokens_.expect(":", "n: 1..100");
    }
    parse_kind();
    if (item_.kind != Item::Kind::squares && !item_.graph && !item_.is_parents) parse_list_words();
    if (item_.rows && item_.kind == Item::Kind::word) {
      tokens_.fail("words cannot make a matrix", "Put a list of words in a 'repeat'.");
    }
    if (item_.has_order() && !item_.count && scope_.repeats.empty()) {
      tokens_.fail(fmt::format("{} is one value, so it has no order", title_of(item_)),
                   "Make it a list, or put it in a 'repeat'.");
    }
    return std::move(item_);
  }

 private:
  void parse_counts() {
    if (!tokens_.accept("[")) return;
    item_.count = parse_span(tokens_, scope_);
    tokens_.expect("]", "a[n]: 1..100");
    if (!tokens_.accept("[")) return;
    const Span rows = std::exchange(*item_.count, parse_span(tokens_, scope_));
    tokens_.expect("]", "a[n][m]: 1..100");
    if (!rows.is_exact || !item_.count->is_exact) {
      tokens_.fail("the rows and columns of a matrix or a board cannot be ranges",
                   "Name them as values on an earlier line.");
    }
    item_.rows = rows.low;
  }

  // A kind's word may also be the name of a value, which a range may start with.
  bool accept_kind(std::string_view word) { return !tokens_.is("..", 1) && tokens_.accept(word); }

  void parse_kind() {
    if (tokens_.peek().kind == Token::Kind::quoted) return parse_options(false);
    if (accept_kind("one")) return parse_options(true);
    if (accept_kind("decimal")) return parse_decimal();
    if (accept_kind("word")) return parse_word(false);
    if (accept_kind("text")) return parse_word(true);
    if (accept_kind("squares")) return parse_board();
    if (accept_kind("tree")) return parse_graph(true);
    if (accept_kind("graph")) return parse_graph(false);
    if (accept_kind("permutation")) {
      parse_counted_range("of", "p: permutation of 1..n", 0);
      item_.distinct = true;
    } else if (accept_kind("parents")) {
      parse_counted_range("on", "boss: parents on 1..n", 1);
      item_.is_parents = true;
    } else {
      refuse_unknown_kind();
      item_.range = parse_span(tokens_, scope_);
      if (tokens_.accept("padded")) item_.padded = tokens_.small_number(1, 19, "m: 0..59 padded 2");
    }
  }

  // In a range, no name is followed by a number, a text or most other names.
  void refuse_unknown_kind() const {
    const Token::Kind next = tokens_.peek(1).kind;
    if (tokens_.peek().kind != Token::Kind::word || is_reserved(tokens_.peek().text)) return;
    if (next != Token::Kind::number && next != Token::Kind::quoted && !tokens_.is("on", 1) &&
        !tokens_.is("of", 1)) {
      return;
    }
    const std::string& word = tokens_.peek().text;
    tokens_.fail(fmt::format("unknown kind '{}'", excerpt(word, 40)),
                 suggest(word, {"decimal", "word", "text", "one of", "permutation", "squares",
                                "tree", "graph", "parents"}) +
                     " An integer has only its range, as in n: 1..100");
  }

  // For a kind whose range decides its count: that is `fewer` less than the range holds.
  void parse_counted_range(std::string_view word, std::string_view example, int fewer) {
    if (item_.count) {
      tokens_.fail("this kind takes its count from its range",
                   fmt::format("Leave out the brackets, as in {}", example));
    }
    tokens_.expect(word, example);
    item_.range = parse_span(tokens_, scope_);
    item_.count =
        exactly(combine(Formula::Op::subtract, width_of(item_.range), number_formula(fewer)));
  }

  void parse_options(bool has_several) {
    constexpr std::string_view kExample = R"(answer: one of "yes" "no")";
    item_.kind = Item::Kind::option;
    if (has_several) tokens_.expect("of", kExample);
    do {
      std::string option = tokens_.quoted(kExample);
      if (!has(item_.options, option)) item_.options.push_back(std::move(option));
    } while (has_several && tokens_.peek().kind == Token::Kind::quoted);
    item_.range = places_below(item_.options.size());
  }

  void parse_decimal() {
    constexpr std::string_view kExample = "x: decimal 0..1.5 places 2";
    item_.kind = Item::Kind::decimal;
    const DecimalSpan span = parse_decimal_span(tokens_, scope_);
    tokens_.expect("places", kExample);
    item_.places = item_.least_places = tokens_.small_number(0, kMostPlaces, kExample);
    if (tokens_.accept("..")) {
      item_.places = tokens_.small_number(item_.least_places, kMostPlaces, kExample);
    }
    item_.range = span.scaled(item_.places, tokens_);
  }

  Alphabet parse_alphabet(std::string_view example, bool may_have_spaces) {
    const std::string text = tokens_.quoted(example);
    Alphabet alphabet;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char first = text[i];
      if (static_cast<unsigned char>(first) > '~') {
        tokens_.fail("an alphabet takes only ASCII characters", "List other words with 'one of'.");
      }
      if (is_space(first) && !may_have_spaces) {
        tokens_.fail("this alphabet cannot hold a space", "Use the kind 'text' for that.");
      }
      const char last = i + 2 < text.size() && text[i + 1] == '-' ? text[i + 2] : '\0';
      if (is_letter_range(first, last)) {
        i += 2;
      } else if (is_letter_range(last, first)) {
        tokens_.fail(fmt::format("the range {}-{} runs backwards", first, last),
                     fmt::format("Write {}-{}. For the sign itself, put - last.", last, first));
      }
      for (char letter = first; letter <= text[i]; ++letter) alphabet.add(letter);
    }
    return alphabet;
  }

  void parse_word(bool is_text) {
    item_.kind = Item::Kind::word;
    item_.is_text = is_text;
    if (is_text && item_.count) {
      tokens_.fail("a text cannot make a list", "Use 'word', or put the text in a 'repeat'.");
    }
    if (tokens_.at_end() || tokens_.is("of")) tokens_.fail_expecting("a length", kWordExample);
    item_.range = parse_span(tokens_, scope_);
    if (tokens_.accept("of")) {
      item_.alphabet = parse_alphabet(kWordExample, is_text);
    } else {
      // Letters come first, because the shrinker moves towards the start.
      for (char letter = 'a'; letter <= 'z'; ++letter) item_.alphabet.add(letter);
      for (char letter = is_text ? ' ' : '!'; letter <= '~'; ++letter) item_.alphabet.add(letter);
    }
    if (tokens_.accept("starting")) item_.starting = parse_alphabet(kWordExample, is_text);
  }

  std::string parse_squares() {
    std::string squares = tokens_.quoted(kBoardExample);
    if (std::ranges::all_of(squares, [&](char one) { return item_.alphabet.has(one); })) {
      return squares;
    }
    tokens_.fail(fmt::format("\"{}\" is not in the board's alphabet", printable_line(squares)),
                 "Add it to the text after 'squares'.");
  }

  char parse_square() {
    const std::string squares = parse_squares();
    if (squares.size() > 1) tokens_.fail("this must be one kind of square", "Write one character.");
    return squares.front();
  }

  char parse_path_end() {
    if (tokens_.accept("first")) return BoardRules::Path::kFirst;
    return tokens_.accept("last") ? BoardRules::Path::kLast : parse_square();
  }

  void parse_path() {
    BoardRules::Path& path = item_.board.path.emplace(BoardRules::Path{});
    path.from = parse_path_end();
    tokens_.expect("to", kBoardExample);
    path.to = parse_path_end();
    tokens_.expect("avoiding", kBoardExample);
    path.walls = parse_squares();
    if (path.walls.find_first_of({path.from, path.to}) != std::string::npos) {
      tokens_.fail("the path avoids one of its own ends", "Name only walls after 'avoiding'.");
    }
  }

  void parse_board() {
    if (!item_.rows) {
      tokens_.fail("a board needs its rows and columns",
                   R"(For example: grid[h][w]: squares ".#")");
    }
    item_.kind = Item::Kind::squares;
    item_.alphabet = parse_alphabet(kBoardExample, false);
    item_.range = places_below(item_.alphabet.letters().size());
    item_.separator.clear();
    while (true) {
      if (tokens_.accept("spaced")) {
        item_.separator = " ";
      } else if (tokens_.accept("with")) {
        Span count = parse_span(tokens_, scope_);
        item_.board.quotas.push_back({parse_square(), std::move(count)});
      } else if (tokens_.accept("border")) {
        item_.board.border = parse_square();
      } else if (!item_.board.path && tokens_.accept("path")) {
        parse_path();
      } else {
        return tokens_.expect_end(kBoardExample);
      }
    }
  }

  void parse_graph(bool is_tree) {
    item_.kind = Item::Kind::rounds;
    GraphRules& rules = item_.graph.emplace();
    if (is_tree) {
      parse_counted_range("on", "edges: tree on 1..n", 1);
      rules.tree = rules.connected = rules.acyclic = true;
    } else {
      if (!item_.count || item_.rows) {
        tokens_.fail("a graph needs the number of its edges",
                     fmt::format("For example: {}", kGraphExample));
      }
      tokens_.expect("on", kGraphExample);
      item_.range = parse_span(tokens_, scope_);
    }
    const std::pair<const char*, bool*> flags[] = {
        {"simple", &rules.simple},       {"loopless", &rules.loopless},
        {"connected", &rules.connected}, {"directed", &rules.directed},
        {"acyclic", &rules.acyclic},     {"ordered", &rules.ordered}};
    while (tokens_.peek().kind == Token::Kind::word) {
      const std::string& word = tokens_.take().text;
      std::vector<std::string> names;
      for (const auto& [name, flag] : flags) {
        names.emplace_back(name);
        *flag |= word == name;
      }
      if (has(names, word)) continue;
      tokens_.fail(fmt::format("unknown word '{}'", excerpt(word, 40)), suggest(word, names));
    }
    rules.loopless |= rules.simple || rules.acyclic || rules.ordered;
  }

  void parse_list_words() {
    constexpr std::string_view kExample = R"(a[n]: 1..9 separated by ",")";
    while (tokens_.peek().kind == Token::Kind::word && !tokens_.is(":", 1) && !tokens_.is("[", 1)) {
      const std::string& word = tokens_.take().text;
      if (word == "distinct") {
        item_.distinct = true;
      } else if (word == "sorted" || word == "descending") {
        item_.order = word == "sorted" ? Item::Order::sorted : Item::Order::descending;
      } else if (word == "separated" && item_.count) {
        tokens_.expect("by", kExample);
        item_.separator = tokens_.quoted(kExample);
        item_.touches = !is_space(item_.separator.front());
      } else {
        tokens_.fail(fmt::format("'{}' cannot stand here", excerpt(word, 40)),
                     suggest(word, {"distinct", "sorted", "descending"}));
      }
    }
  }

  Tokens& tokens_;
  Scope& scope_;
  Item item_;
};

}  // namespace

Item parse_item(Tokens& tokens, Scope& scope) { return ItemParser(tokens, scope).parse(); }

std::string parse_name(Tokens& tokens) {
  if (tokens.peek().kind != Token::Kind::word) tokens.fail_expecting("a name", "n: 1..100");
  const std::string& name = tokens.take().text;
  if (is_reserved(name)) tokens.fail(fmt::format("'{}' cannot be a name", name), "Choose another.");
  return name;
}

Formula width_of(const Span& span) {
  return combine(Formula::Op::add, combine(Formula::Op::subtract, span.high, span.low),
                 number_formula(1));
}

Span places_below(std::size_t count) { return {{}, number_formula(static_cast<Wide>(count) - 1)}; }

bool is_reserved(std::string_view name) {
  return has<std::string_view>({"and", "or", "not", "repeat", "require", "times", "sizes"}, name);
}

}  // namespace gauntlet::description
