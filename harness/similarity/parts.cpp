#include "similarity/parts.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

namespace gauntlet::similarity {
namespace {

// The methods that a library or the language calls.
bool is_called_by_library(std::string_view name) {
  static const Names names = {"accept",    "apply",  "call",     "close",    "compare",
                              "compareTo", "equals", "hashCode", "hasNext",  "init",
                              "iterator",  "next",   "run",      "toString", "constructor"};
  return name.starts_with("__") || names.contains(name);
}

// Where a function, a class or a macro stands.
struct Definition {
  std::size_t name = 0;
  std::size_t last = 0;
  bool is_function = false;
};

class PartFinder {
 public:
  PartFinder(const std::vector<Piece>& pieces, source::Family family, Parts& parts)
      : pieces_(pieces), family_(family), parts_(parts) {}

  void find(std::size_t file) {
    constexpr std::size_t kDeepest = 8;
    open_ = {{parts_.all.size(), pieces_.size()}};
    parts_.all.push_back({.file = file, .parent = parts_.all.size(), .runs_unnamed = true});
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      while (open_.back().last < i) open_.pop_back();
      if (piece(i).indent >= 0) indent_ = piece(i).indent;
      const bool announced =
          piece(i).kind == Piece::Kind::function || piece(i).kind == Piece::Kind::type;
      if (announced && piece(i + 1).kind == Piece::Kind::name) {
        parts_.defined.insert(piece(i + 1).text);
      }
      const bool may_nest = !current().is_function && open_.size() < kDeepest;
      if (may_nest && is_prototype(i)) {
        parts_.defined.insert(piece(i).text);
        i = piece(i + 1).partner;
        continue;
      }
      if (const auto found = may_nest ? definition_at(i) : braced_definition_at(i)) {
        parts_.defined.insert(piece(found->name).text);
        if (may_nest) open(*found);
      }
      current().pieces.push_back(i);
    }
  }

 private:
  struct OpenPart {
    std::size_t index;
    std::size_t last;
  };

  const Piece& piece(std::size_t index) const {
    static constexpr Piece kNothing;
    return index < pieces_.size() ? pieces_[index] : kNothing;
  }

  Part& current() { return parts_.all[open_.back().index]; }

  bool is_call(std::size_t at) const {
    return piece(at).kind == Piece::Kind::name && piece(at + 1).is("(");
  }

  bool is_prototype(std::size_t at) const {
    return source::is_c_or_cpp(family_) && is_call(at) &&
           piece(piece(at + 1).partner + 1).is(";") &&
           (piece(at).follows_type || piece(at - 1).is("*") || piece(at - 1).is("&"));
  }

  void open(const Definition& found) {
    const Piece& name = piece(found.name);
    // In `struct Node {…} nodes[9];` the variable may be the only use of the class.
    const bool has_variable =
        source::is_c_or_cpp(family_) && !found.is_function && !piece(found.last + 1).is(";");
    const Part part{
        .file = current().file,
        .name = name.text,
        .parent = open_.back().index,
        .is_function = found.is_function,
        .runs_unnamed = name.is_annotated || has_variable || is_called_by_library(name.text)};
    open_.push_back({parts_.all.size(), std::min(found.last, open_.back().last)});
    parts_.all.push_back(part);
  }

  std::optional<Definition> definition_at(std::size_t at) const {
    const Piece::Kind kind = piece(at).kind;
    const bool is_function = kind == Piece::Kind::function;
    if (kind == Piece::Kind::macro) return Definition{at + 1, piece(at).partner, true};
    if (family_ == source::Family::python && (is_function || kind == Piece::Kind::type)) {
      return Definition{at + 1, last_indented(at), is_function};
    }
    if (family_ == source::Family::pascal && is_function) {
      ++at;
      while (at < pieces_.size() && piece(at).kind != Piece::Kind::name) ++at;
      std::size_t body = at;
      while (body < pieces_.size() && !piece(body).is("{")) ++body;
      return Definition{at, body < pieces_.size() ? piece(body).partner : body, true};
    }
    return braced_definition_at(at);
  }

  std::optional<Definition> braced_definition_at(std::size_t at) const {
    if (family_ == source::Family::python || family_ == source::Family::pascal) return {};
    if (piece(at).kind == Piece::Kind::type && piece(at + 1).kind == Piece::Kind::name) {
      const auto body = is_call(at + 2) ? std::nullopt : body_from(at + 2);
      if (body) return Definition{at + 1, piece(*body).partner, false};
    }
    if (!is_call(at) || piece(at - 1).text == "new" || piece(at - 1).is(".")) return {};
    const auto body = body_from(piece(at + 1).partner + 1);
    return body ? std::optional(Definition{at, piece(*body).partner, true}) : std::nullopt;
  }

  // Finds the brace after what may stand before a body: base classes, exceptions, a return type.
  std::optional<std::size_t> body_from(std::size_t at) const {
    constexpr int kLongest = 24;
    for (int steps = 0; steps < kLongest && !piece(at).is("{"); ++steps, ++at) {
      const Piece& next = piece(at);
      if (next.is("(") || next.is("[")) {
        at = next.partner;
      } else if (next.kind != Piece::Kind::name && !next.is(":") && !next.is(",") &&
                 !next.is(".") && !next.is("*") && !next.is("&")) {
        break;
      }
    }
    return piece(at).is("{") ? std::optional(at) : std::nullopt;
  }

  // The last piece of the block of Python that starts on this line.
  std::size_t last_indented(std::size_t at) const {
    while (at + 1 < pieces_.size()) {
      const Piece& next = pieces_[at + 1];
      if (next.indent >= 0 && next.indent <= indent_) break;
      at = next.opens() ? next.partner : at + 1;
    }
    return at;
  }

  const std::vector<Piece>& pieces_;
  source::Family family_;
  Parts& parts_;
  std::vector<OpenPart> open_;
  int indent_ = 0;  // of the present line
};

}  // namespace

void add_parts(const std::vector<Piece>& pieces, source::Family family, std::size_t file,
               Parts& parts) {
  PartFinder(pieces, family, parts).find(file);
}

std::vector<bool> find_used(const std::vector<Part>& parts,
                            const std::vector<std::vector<Piece>>& files) {
  std::unordered_map<std::string_view, std::vector<std::size_t>> not_yet_named;
  std::vector<std::vector<std::size_t>> members(parts.size());
  std::vector<bool> used(parts.size());
  std::vector<bool> wanted(parts.size());
  std::vector<std::size_t> waiting;
  const auto use = [&](std::size_t part) {
    if (!used[part]) waiting.push_back(part);
    used[part] = true;
  };
  for (std::size_t i = 0; i < parts.size(); ++i) {
    not_yet_named[parts[i].name].push_back(i);
    members[parts[i].parent].push_back(i);
    wanted[i] = parts[i].runs_unnamed;
    if (parts[i].parent == i) use(i);
    if (parts[i].name != "main") continue;
    for (std::size_t outer = i; !used[outer]; outer = parts[outer].parent) use(outer);
  }
  // A method is used only if its class is, since many classes have a method `add`.
  while (!waiting.empty()) {
    const std::size_t index = waiting.back();
    waiting.pop_back();
    for (const std::size_t member : members[index]) {
      if (wanted[member]) use(member);
    }
    for (const std::size_t at : parts[index].pieces) {
      const Piece& piece = files[parts[index].file][at];
      if (piece.kind != Piece::Kind::name) continue;
      const auto named = not_yet_named.extract(piece.text);
      if (!named) continue;
      for (const std::size_t part : named.mapped()) {
        wanted[part] = true;
        if (used[parts[part].parent]) use(part);
      }
    }
  }
  return used;
}

}  // namespace gauntlet::similarity
