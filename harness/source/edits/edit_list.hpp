// Collects the edits of one tree. Each family of edits has a file that adds to such a list.
#pragma once

#include <string>
#include <vector>

#include "source/edits/edit.hpp"

namespace gauntlet::source {

// A place between two statements of a block, or at one of its ends.
struct Gap {
  std::size_t block = 0;
  std::size_t neighbour = 0;  // the statement before the gap; in the first gap, the one after it
  bool is_first = false;
  bool is_last = false;
};
// Those that a run can reach, and in which a statement may stand.
std::vector<Gap> gaps_of(const Tree& tree);

// The line that a run must reach to come to this statement; 0 outside functions.
int line_of(const Tree& tree, std::size_t statement);

class EditList {
 public:
  explicit EditList(const Tree& parsed) : tree(parsed) {}

  // The following edits matter only to runs that come to this statement.
  void enter(std::size_t statement) { line_ = line_of(tree, statement); }
  void enter_everywhere() { line_ = 0; }

  Splice replacing(Span span, std::string text) const;
  Splice replacing(std::size_t token, std::string text) const;
  // These take no semicolon, and lay the statement out like its neighbours.
  Splice inserting(const Gap& gap, const std::string& statement) const;
  Splice dropping(std::size_t statement) const;

  // The result is valid until the next edit is added.
  Edit& add(EditKind kind, double cost, std::vector<Splice> splices);
  Edit& replace(EditKind kind, double cost, Span span, std::string text);
  Edit& replace(EditKind kind, double cost, std::size_t token, std::string text);
  Edit& insert(EditKind kind, double cost, const Gap& gap, const std::string& statement);

  // Leaves out those that change nothing, or whose splices overlap.
  std::vector<Edit> take();

  const Tree& tree;

 private:
  std::vector<Edit> edits_;
  int line_ = 0;
};

void add_operator_edits(EditList& list, const Phrase& phrase);
void add_operand_edits(EditList& list, const Phrase& phrase);
void add_call_edits(EditList& list, const Phrase& phrase);
void add_size_edits(EditList& list, const Phrase& size);
void add_statement_edits(EditList& list);
void add_type_edits(EditList& list);

// Numbers next to this one. `lowest` is the cost of the likeliest.
void add_number_edits(EditList& list, const Token& number, double lowest);

}  // namespace gauntlet::source
