#include "similarity/plain_code.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "similarity/parts.hpp"
#include "similarity/pieces.hpp"
#include "source/rules/python_scopes.hpp"
#include "support/text.hpp"

namespace gauntlet::similarity {
namespace {

constexpr Hash kName = hash_of("a name");
constexpr Hash kNumber = hash_of("a number");
constexpr Hash kLiteral = hash_of("a literal");
constexpr Hash kLoop = hash_of("a loop");
constexpr Hash kBranch = hash_of("a branch");
constexpr Hash kAssign = hash_of("=");

// What the whole program says about its names.
struct NameFacts {
  Names defined;
  Names variables;  // those that stand somewhere without being called
  std::unordered_map<Hash, int> mentions;
};

bool is_member(const std::vector<Piece>& pieces, std::size_t at) {
  return at > 0 && pieces[at - 1].is(".");
}

bool is_called(const std::vector<Piece>& pieces, std::size_t at) {
  return at + 1 < pieces.size() && pieces[at + 1].is("(");
}

// Writes one part in the plain form, a statement at a time.
class RoutineWriter {
 public:
  RoutineWriter(const std::vector<Piece>& pieces, source::Family family, const NameFacts& names,
                Unused unused)
      : pieces_(pieces), family_(family), names_(names), unused_(unused) {}

  std::vector<Symbol> write(const Part& part) {
    std::size_t expected = 0;
    for (const std::size_t at : part.pieces) {
      if (at != expected) {
        end_statement();
        follows_gap_ = true;
      }
      expected = at + 1;
      if (depth_ == 0 && starts_statement(at)) end_statement();
      if (pieces_[at].kind == Piece::Kind::sign) {
        write_sign(at);
      } else {
        write_word(at);
      }
    }
    end_statement();
    return std::move(symbols_);
  }

 private:
  // The brackets after if, for or while.
  struct Header {
    std::size_t opening = 0;
    std::size_t closing = 0;
    bool awaits_condition = false;  // its first statement comes before the loop
  };

  bool starts_statement(std::size_t at) const {
    if (!has_line_statements(family_) || at == 0 || pieces_[at].indent < 0) return false;
    const Piece& before = pieces_[at - 1];
    return (pieces_[at].kind != Piece::Kind::sign || pieces_[at].is("(")) &&
           (before.kind != Piece::Kind::sign || before.closes() || before.is("++") ||
            before.is("--"));
  }

  void add(std::size_t at, Hash shape, Hash wording, Hash variable = 0) {
    statement_.push_back({shape, wording, variable, pieces_[at].line});
  }

  void write_word(std::size_t at) {
    const Piece& piece = pieces_[at];
    switch (piece.kind) {
      case Piece::Kind::name:
        return write_name(at);
      case Piece::Kind::number:
        return add(at, kNumber, hash_of(piece.text));
      case Piece::Kind::literal:
        return add(at, kLiteral,
                   extend(kLiteral, hash_of(piece.text.substr(1, piece.text.size() - 2))));
      case Piece::Kind::keyword:
        return add(at, hash_of(piece.text), hash_of(piece.text));
      case Piece::Kind::branch:
      case Piece::Kind::loop:
        return write_control(at);
      default:
        return;
    }
  }

  void write_name(std::size_t at) {
    const std::string_view name = pieces_[at].text;
    // Of two names in a row, the first is a type.
    if (!statement_.empty() && statement_.back().shape == kName) statement_.pop_back();
    const bool member = is_member(pieces_, at);
    const bool is_own = !is_called(pieces_, at) || names_.defined.contains(name) ||
                        (!member && names_.variables.contains(name));
    if (!is_own) return add(at, kName, hash_of(name));
    add(at, kName, kName, member ? extend(kName, hash_of(name)) : hash_of(name));
  }

  // `for (a; b; c)` becomes `a; loop b; c`.
  void write_control(std::size_t at) {
    const bool has_header = family_ != source::Family::python &&
                            family_ != source::Family::pascal && depth_ == 0 &&
                            is_called(pieces_, at);
    if (has_header) {
      end_statement();
      header_ = Header{at + 1, pieces_[at + 1].partner};
      constexpr std::size_t kLongest = 200;
      for (std::size_t i = at; i < std::min(header_->closing, at + kLongest); ++i) {
        header_->awaits_condition |= pieces_[at].text == "for" && pieces_[i].is(";");
      }
      if (header_->awaits_condition) return;
    }
    const Hash shape = pieces_[at].kind == Piece::Kind::loop ? kLoop : kBranch;
    add(at, shape, shape);
  }

  void write_sign(std::size_t at) {
    const Piece& piece = pieces_[at];
    if (header_ && at == header_->opening) return;
    const bool is_python = family_ == source::Family::python;
    const bool ends_block = !is_python && (piece.is("{") || piece.is("}"));
    const bool separates = depth_ == 0 && piece.is(is_python ? ":" : ",");
    if (ends_block || separates || piece.is(";") || (header_ && at == header_->closing)) {
      end_statement();
      depth_ = 0;
      if (header_ && piece.is(";") && std::exchange(header_->awaits_condition, false)) {
        add(at, kLoop, kLoop);
      }
      return;
    }
    if (piece.opens()) ++depth_;
    if (piece.closes() && depth_ > 0) --depth_;
    // `a > b` is `b < a`, and both names have one shape.
    const Hash shape = hash_of(piece.is(">") ? "<" : piece.is(">=") ? "<=" : piece.text);
    add(at, shape, shape);
  }

  // Rewrites `i++`, `++i` and `i = i + 1` as `i += 1`, and the same for other operators.
  void shorten_update() {
    std::vector<Symbol>& all = statement_;
    const int line = all.front().line;
    for (const auto& [step, update] : {std::pair("++", "+="), std::pair("--", "-=")}) {
      if (all.front().shape == hash_of(step)) std::rotate(all.begin(), all.begin() + 1, all.end());
      const bool is_alone = std::ranges::find(all, kAssign, &Symbol::shape) == all.end();
      if (all.front().shape != kName || all.back().shape != hash_of(step) || !is_alone) continue;
      all.back() = {hash_of(update), hash_of(update), 0, line};
      all.push_back({kNumber, hash_of("1"), 0, line});
    }
    if (all.size() < 5 || all[1].shape != kAssign || all[0].variable == 0 ||
        all[0].variable != all[2].variable) {
      return;
    }
    for (const std::string_view update : {"+=", "-=", "*=", "/=", "%="}) {
      if (all[3].shape != hash_of(update.substr(0, 1))) continue;
      all[1] = {hash_of(update), hash_of(update), 0, line};
      all.erase(all.begin() + 2, all.begin() + 4);
      return;
    }
  }

  // A declaration, a docstring, an assignment that nothing reads, or the step of a loop, which
  // stands before the body in a `for` and after it in a `while`.
  bool says_nothing() const {
    const Symbol& first = statement_.front();
    if (statement_.size() == 1) return first.variable != 0 || first.shape == kLiteral;
    if (first.variable == 0) return false;
    const Hash operation = statement_[1].shape;
    if (operation == hash_of("+=") || operation == hash_of("-=")) {
      return statement_.size() == 3 && statement_[2].shape == kNumber &&
             loop_variables_.contains(first.variable);
    }
    const auto mentions = names_.mentions.find(first.variable);
    return unused_ == Unused::left_out && operation == kAssign &&
           mentions != names_.mentions.end() && mentions->second == 1 &&
           std::ranges::find(statement_, hash_of("("), &Symbol::shape) == statement_.end();
  }

  void end_statement() {
    if (statement_.empty()) return;
    shorten_update();
    if (statement_.front().shape == kLoop) {
      for (const Symbol& symbol : statement_) loop_variables_.insert(symbol.variable);
    }
    if (!says_nothing()) {
      statement_.front().follows_gap = std::exchange(follows_gap_, false);
      symbols_.insert(symbols_.end(), statement_.begin(), statement_.end());
      symbols_.push_back({kEndOfStatement, kEndOfStatement, 0, statement_.back().line});
    }
    statement_.clear();
  }

  const std::vector<Piece>& pieces_;
  source::Family family_;
  const NameFacts& names_;
  Unused unused_;
  std::vector<Symbol> symbols_;
  std::vector<Symbol> statement_;
  std::unordered_set<Hash> loop_variables_;
  std::optional<Header> header_;
  int depth_ = 0;  // of the brackets within the statement
  bool follows_gap_ = false;
};

// A program that has been split into parts. It must not outlive its files.
class SplitProgram {
 public:
  explicit SplitProgram(const std::vector<CodeFile>& files) : files_(files) {
    for (const CodeFile& file : files) {
      pieces_.push_back(read_pieces(readable_text(file), file.family));
      add_parts(pieces_.back(), file.family, pieces_.size() - 1, parts_);
    }
  }

  PlainCode write(Unused unused) const {
    const std::vector<bool> wanted = unused == Unused::kept
                                         ? std::vector<bool>(parts_.all.size(), true)
                                         : find_used(parts_.all, pieces_);
    const NameFacts names = facts_about_names(wanted);
    PlainCode code;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (!wanted[i]) continue;
      const Part& part = parts_.all[i];
      RoutineWriter writer(pieces_[part.file], files_[part.file].family, names, unused);
      Routine routine{part.file, writer.write(part)};
      if (!routine.symbols.empty()) code.push_back(std::move(routine));
    }
    return code;
  }

 private:
  // Pascal ignores letter case, and the fields of an f-string are code.
  const std::string& readable_text(const CodeFile& file) {
    if (file.family == source::Family::pascal) return rewritten_.emplace_back(lowercase(file.text));
    if (file.family != source::Family::python) return file.text;
    return rewritten_.emplace_back(source::with_open_f_strings(file.text));
  }

  NameFacts facts_about_names(const std::vector<bool>& wanted) const {
    NameFacts names{.defined = parts_.defined};
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (!wanted[i]) continue;
      const std::vector<Piece>& pieces = pieces_[parts_.all[i].file];
      for (const std::size_t at : parts_.all[i].pieces) {
        if (pieces[at].kind != Piece::Kind::name) continue;
        ++names.mentions[hash_of(pieces[at].text)];
        if (!is_called(pieces, at) && !is_member(pieces, at)) {
          names.variables.insert(pieces[at].text);
        }
      }
    }
    return names;
  }

  const std::vector<CodeFile>& files_;
  std::deque<std::string> rewritten_;
  std::vector<std::vector<Piece>> pieces_;
  Parts parts_;
};

}  // namespace

PlainCode plain_code_of(const std::vector<CodeFile>& files, Unused unused) {
  constexpr std::size_t kFewestUsed = 25;
  const SplitProgram program(files);
  PlainCode code = program.write(unused);
  if (count_symbols(code) < kFewestUsed) code = program.write(Unused::kept);
  return code;
}

std::size_t count_symbols(const PlainCode& code) {
  std::size_t count = 0;
  for (const Routine& routine : code) count += routine.symbols.size();
  return count;
}

}  // namespace gauntlet::similarity
