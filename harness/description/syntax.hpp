// A parsed description. It is a tree of steps, which refer to one flat list of items. Three walks
// follow it: the reader, the generator, and the writer of the shrinker.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gauntlet/random.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "description/formula.hpp"

namespace gauntlet::description {

using kit::Random;
using kit::Range;

// The most values of a list, rounds of a repeat, characters of a word, squares and vertices.
inline constexpr std::int64_t kMostValues = 100'000'000;
// The most rounds and lines of one input that may hold no character at all.
inline constexpr std::int64_t kMostIdleSteps = 1'000'000;
inline constexpr int kMostPlaces = 18;

struct Span {
  Formula low;
  Formula high;
  bool is_exact = false;  // it was written as one formula
};

class Alphabet {
 public:
  void add(char letter) {
    if (has(letter)) return;
    letters_ += letter;
    places_[static_cast<unsigned char>(letter)] = static_cast<std::uint8_t>(letters_.size());
  }
  bool has(char letter) const { return rank(letter) >= 0; }
  // Its place among the letters, or -1.
  int rank(char letter) const { return places_[static_cast<unsigned char>(letter)] - 1; }
  const std::string& letters() const { return letters_; }

 private:
  std::string letters_;
  std::array<std::uint8_t, 256> places_{};
};

struct BoardRules {
  struct Quota {
    char square = 0;
    Span count;
  };
  struct Path {
    // These stand for the corners, and are in no alphabet.
    static constexpr char kFirst = 1;
    static constexpr char kLast = 2;

    char from = 0;
    char to = 0;
    std::string walls;
  };

  std::vector<Quota> quotas;
  std::optional<Path> path;
  char border = 0;
};

struct GraphRules {
  bool tree = false;
  bool simple = false;
  bool loopless = false;
  bool connected = false;
  bool directed = false;
  bool acyclic = false;
  bool ordered = false;

  // Whether an edge may also be there in the other direction, as another edge.
  bool has_both_directions() const { return directed && !acyclic && !ordered; }
};

// Where a condition or a cap comes from, for messages.
struct RuleSource {
  int line = 0;
  std::string title;
  bool may_be_rare = false;  // the generator can only try values until one keeps it
};

struct Condition {
  Formula formula;
  RuleSource source;
};

// A value, a list or a board, and also a repeat or a choice. Every value is a number to the walks:
// a decimal without its point, the place of an option or a square, or the length of a word.
struct Item {
  enum class Kind : std::uint8_t { integer, decimal, word, option, squares, rounds, choice };
  enum class Order : std::uint8_t { any, sorted, descending };

  Kind kind = Kind::integer;
  std::string name;
  int line = 0;
  Span range;                   // of its number; for a graph, of the vertices
  std::optional<Span> count;    // of a list, a row or the rounds
  std::optional<Formula> rows;  // of a matrix or a board
  bool distinct = false;
  bool distinct_rounds = false;  // of a repeat: no two have the same text
  Order order = Order::any;

  std::string separator = " ";  // between the values of a list
  bool joined = false;          // no space comes before it
  bool touches = false;         // something other than white space may follow it
  std::string until;            // the text that ends a list or a repeat
  int padded = 0;
  int least_places = 0;
  int places = 0;
  Alphabet alphabet;
  Alphabet starting;
  bool is_text = false;
  std::vector<std::string> options;  // a fixed text has one
  BoardRules board;
  std::optional<GraphRules> graph;  // the next two items are then the ends of an edge
  bool is_vertex = false;
  bool is_parents = false;

  std::size_t block = 0;
  std::vector<std::size_t> repeats;  // that enclose it, from the outermost
  // Itself if it is a list, or else the innermost repeat. A single value at the top has itself.
  std::size_t sequence = 0;
  std::vector<std::size_t> feeds;         // the totals that each of its values adds to
  std::vector<std::size_t> start_resets;  // the totals that start again when it starts
  std::vector<std::size_t> round_resets;  // and those that do with each of its rounds

  // What `analyse` finds out for the generator and the shrinker.
  bool is_size = false;               // it says how many there are of something
  bool is_used = false;               // by any formula
  bool is_steady = true;              // its range is the same all through its sequence
  std::vector<Condition> conditions;  // that can be decided once its value is chosen
  std::optional<Formula> equals;      // the one value that a condition leaves it
  std::vector<std::size_t> caps;

  bool has_order() const { return distinct || order != Order::any; }
  bool is_list() const { return count && kind != Kind::squares; }
  const Alphabet& alphabet_at(std::size_t place) const {
    return place == 0 && !starting.letters().empty() ? starting : alphabet;
  }
};

// sum, min or max of a formula over a sequence. count is a sum of ones and zeros.
struct Total {
  Formula::Op op = Formula::Op::add;
  Formula term;
  std::vector<std::size_t> sequences;  // that it runs over
};

// A sum that a later `require` limits. The generator shares it out among the rounds.
struct Cap {
  std::size_t total = 0;
  Formula most;
  std::vector<std::size_t> items;  // of the term
  RuleSource source;
};

struct Step;
using Block = std::vector<Step>;

struct Step {
  enum class Kind : std::uint8_t { line, repeat, choice, require };

  Kind kind = Kind::line;
  int line = 0;
  std::vector<std::size_t> items;  // the values of a line, or the one item of a repeat or a choice
  std::vector<Block> blocks;       // the body of a repeat, or the branches of a choice
  Formula rule;
  std::string rule_text;
};

enum class Spacing : std::uint8_t { strict, loose, free };

struct Syntax {
  struct Bound {
    std::string name;
    int line = 0;  // of its first use
  };

  std::string file;
  Spacing spacing = Spacing::strict;
  bool final_newline = true;
  Block steps;
  std::vector<Item> items;
  std::vector<Bound> bounds;
  std::vector<Total> totals;
  std::vector<Cap> caps;

  [[noreturn]] void fail(int line, std::string cause, std::string remedy) const;
};

Syntax parse_syntax(std::string_view text, const std::string& file, int first_line);
// Fills in the last members of each Item, and the caps.
void analyse(Syntax& syntax);

// How messages call an item.
std::string title_of(const Item& item);

}  // namespace gauntlet::description
