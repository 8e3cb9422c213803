// Describes the values of a line, and gives each a name.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "guess/numbers.hpp"
#include "guess/unstated.hpp"

namespace gauntlet::guess {

// Hands out short names, each once.
class Names {
 public:
  // The first free one of the words in `wanted`, or else the first with a number after it.
  std::string take(std::string_view wanted);

 private:
  std::set<std::string> taken_;
};

// What a single value is for. A size stands beside a count, as the number of vertices does.
// A keyword is a word in small letters that numbers follow.
enum class Role : std::uint8_t { value, size, count, keyword };

// Collects the values of one line. Each value becomes known to the scope. Any step may throw
// Unclear.
class LineWriter {
 public:
  LineWriter(Scope& scope, Names& names, EarlierWords& earlier_words)
      : scope_(scope),
        names_(names),
        earlier_words_(earlier_words),
        known_before_(scope.known.size()) {}

  void add_written(const std::string& value) { values_.push_back(value); }
  // A value that stands once in each round. Returns its name.
  std::string add_single(const Tokens& tokens, Role role = Role::value);
  // The tokens of each line from `first` on. Without a `count`, they go on to the end of the line.
  void add_list(const std::vector<const Line*>& lines, std::size_t first, std::string count);
  // Each whole line.
  void add_text(const std::vector<const Line*>& lines);

  std::string text() const;
  const std::vector<std::string>& rules() const { return rules_; }

 private:
  // The values of one name. They are in order within each run of equal `groups`, if at all.
  struct Column {
    Tokens tokens;
    Rounds rounds;
    Rounds groups;
  };

  std::string single(const Tokens& tokens, Role role, std::string& name);
  std::string integer_kind(const Numbers& values, const Column& column, Role role) const;
  std::string other_kind(const Column& column, Role role) const;
  std::string whole_list(const std::string& name, const Numbers& values, const Column& column,
                         const std::string& count) const;
  void add_items(const Column& column, const std::string& count);

  Scope& scope_;
  Names& names_;
  EarlierWords& earlier_words_;
  std::size_t known_before_;
  std::vector<std::string> values_;
  std::vector<std::string> rules_;
};

}  // namespace gauntlet::guess
