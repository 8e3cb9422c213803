// The statements of C, C++ and Java.
#include <algorithm>

#include "source/edits/tree.hpp"

namespace gauntlet::source {
namespace {

constexpr std::string_view kQualifiers =
    " const static final register volatile extern inline constexpr public private protected"
    " struct enum union abstract synchronized virtual typename ";
constexpr std::string_view kTypeWords =
    " int long short char float double signed unsigned void bool _Bool boolean byte auto ";

class CParser {
 public:
  explicit CParser(Tree& tree) : tree_(tree) {}

  bool parse() {
    const Span all{0, tree_.tokens.size()};
    tree_.add(Kind::other, 0, kNowhere);
    tree_.statements[0].span = all;
    members(all);
    return !too_deep_;
  }

 private:
  using Kind = Statement::Kind;
  using Role = Phrase::Role;

  // The type that a declaration starts with, without its qualifiers. It is empty if there is none.
  Span type_at(std::size_t i) const {
    while (tree_.is(i, kQualifiers)) ++i;
    Span type{i, i};
    while (tree_.is(type.end, kTypeWords)) ++type.end;
    for (bool goes_on = type.empty(); goes_on && tree_.is_name(type.end);) {
      ++type.end;
      if (tree_.at(type.end) == "<" && tree_.opens(type.end)) type.end = tree_.after(type.end);
      goes_on = tree_.is(type.end, tree_.family == Family::java ? " . " : " :: ");
      type.end += goes_on ? 1 : 0;
    }
    return type;
  }

  // Moves past what stands between a type and a name, and counts the [] and * there.
  std::size_t name_after(std::size_t i, int& rank) const {
    for (; tree_.is(i, " * & && const ... ") || (tree_.at(i) == "[" && tree_.at(i + 1) == "]");
         i = tree_.after(i)) {
      rank += tree_.is(i, " * [ ... ") ? 1 : 0;
    }
    return i;
  }

  bool is_declaration(Span span) const {
    const Span type = type_at(span.first);
    if (type.empty()) return tree_.is(span.first, " typedef using class ");
    int rank = 0;
    const std::size_t name = name_after(type.end, rank);
    return tree_.is(type.first, kTypeWords) || type.first != span.first ||
           (name < span.end && tree_.is_name(name) && tree_.is(name + 1, " = , ; [ ( { : ) "));
  }

  void phrase(Role role, Span span, std::size_t statement) {
    if (!span.empty()) tree_.phrases.push_back({role, span, statement});
  }

  // `like` has the kind, the statement and the end of the scope.
  void declare(Span span, const Variable& like) {
    const Span type = type_at(span.first);
    if (type.empty() || type.end >= span.end) return;
    int shared_rank = 0;
    if (tree_.family == Family::java) name_after(type.end, shared_rank);
    for (const Span part : tree_.split({type.end, span.end}, " , ")) {
      Variable variable = like;
      variable.rank = part.first == type.end ? 0 : shared_rank;
      std::size_t i = name_after(part.first, variable.rank);
      if (i >= part.end || !tree_.is_name(i)) continue;
      variable.name = tree_.at(i);
      variable.token = i;
      variable.type_span = type;
      for (std::size_t word = type.first; word < type.end; ++word) {
        variable.type.append(word == type.first ? "" : " ").append(tree_.at(word));
      }
      if (like.kind != Variable::Kind::global || tree_.family != Family::java) {
        variable.scope.first = i;
      }
      for (++i; i < part.end && tree_.at(i) == "["; i = tree_.after(i), ++variable.rank) {
        if (like.statement != kNowhere) phrase(Role::size, tree_.inside(i), like.statement);
      }
      variable.is_unset = i == part.end && like.statement != kNowhere;
      if (i < part.end && like.statement != kNowhere) {
        const Span value = tree_.opens(i) ? tree_.inside(i) : Span{i + 1, part.end};
        if (tree_.at(i) == "=") variable.initialiser = value;
        if (lambda_body(value) == value.end) {
          phrase(tree_.at(i) == "=" ? Role::initialiser : Role::head, value, like.statement);
        }
      }
      tree_.variables.push_back(std::move(variable));
    }
  }

  bool is_declared_ahead(std::size_t name) const {
    return tree_.family == Family::java ||
           tree_.mentions({0, name}, " " + std::string(tree_.at(name)) + " ");
  }

  void function(Span head, std::size_t parameters, Span members) {
    // A constant expression cannot count its steps.
    if (tree_.mentions(head, " constexpr consteval ")) return;
    const std::size_t made = tree_.add(Kind::function, head.first, 0);
    const std::size_t end = tree_.after(head.end);
    tree_.statements[made].span.end = end;
    const Span result = type_at(head.first);
    Variable itself{
        .kind = Variable::Kind::function,
        .name = tree_.at(parameters - 1),
        .token = parameters - 1,
        .scope = {is_declared_ahead(parameters - 1) ? members.first : head.first, members.end},
        .type = tree_.text(result) + "(",
        .type_span = result,
        .statement = made};
    const std::size_t known = tree_.variables.size();
    for (const Span part : tree_.split(tree_.inside(parameters), " , ")) {
      declare(part, {.kind = Variable::Kind::parameter, .scope = {0, end}});
    }
    for (std::size_t i = known; i < tree_.variables.size(); ++i) {
      itself.type += tree_.variables[i].type + std::to_string(tree_.variables[i].rank);
    }
    if (tree_.is_name(itself.token)) tree_.variables.push_back(std::move(itself));
    statement({head.end, end}, made);
  }

  // The contents of a file, a class or a namespace.
  void members(Span all) {
    for (std::size_t i = all.first; i < all.end;) {
      if (tree_.is(i, " public private protected ") && tree_.at(i + 1) == ":") i += 2;
      if (tree_.at(i) == "@") i = tree_.at(i + 2) == "(" ? tree_.after(i + 2) : i + 2;
      if (i >= all.end) return;
      Span head{i, tree_.find({i, all.end}, " ; { = ")};
      if (tree_.at(head.end) == "=") head.end = tree_.find({i, all.end}, " ; ");
      i = tree_.after(head.end);
      const std::size_t parameters = tree_.find(head, " ( ");
      if (tree_.at(head.end) != "{") {
        const bool is_prototype = parameters < tree_.find(head, " = ");
        if (is_prototype || !is_declaration(head) || tree_.mentions(head, " import package ")) {
          continue;
        }
        const std::size_t made = tree_.add(Kind::declaration, head.first, 0);
        tree_.statements[made].span = head;
        declare(head, {.kind = Variable::Kind::global, .scope = all, .statement = made});
      } else if (parameters < head.end && !tree_.mentions(head, " record ")) {
        function(head, parameters, all);
      } else if (tree_.mentions(head, " class struct namespace interface record ")) {
        members(tree_.inside(head.end));
      }
    }
  }

  // The first brace in the span that starts a lambda's body, or the span's end.
  std::size_t lambda_body(Span span) const {
    for (std::size_t i = span.first; i < span.end; ++i) {
      if (tree_.at(i) == "{" && tree_.mentions(tree_.inside(i), " ; ")) return i;
    }
    return span.end;
  }

  void lambdas(Span span, std::size_t parent) {
    for (std::size_t body = lambda_body(span); body < span.end; body = lambda_body(span)) {
      span.first = tree_.after(body);
      // What follows `new Type()` is a class.
      if (tree_.family == Family::java && tree_.at(body - 1) != "->") continue;
      const std::size_t made = tree_.add(Kind::function, body, parent);
      tree_.statements[made].span.end = statement({body, span.first}, made);
    }
  }

  void loop_head(Span head, std::size_t made, std::size_t end) {
    const std::vector<Span> parts = tree_.split(head, " ; ");
    if (is_declaration(parts[0])) {
      declare(parts[0], {.scope = {0, end}, .statement = made});
    } else {
      phrase(Role::head, parts[0], made);
    }
    if (parts.size() != 3) return;
    phrase(Role::condition, parts[1], made);
    phrase(Role::head, parts[2], made);
  }

  // A statement with a head in parentheses, and a body.
  std::size_t headed(Span rest, std::size_t made) {
    const std::size_t word = rest.first;
    const Span head = tree_.inside(word + 1);
    std::size_t end = statement({head.end + 1, rest.end}, made);
    if (tree_.at(word) == "if" && end < rest.end && tree_.at(end) == "else") {
      end = statement({end + 1, rest.end}, made);
    }
    if (tree_.at(word) == "for") {
      loop_head(head, made, end);
    } else if (tree_.is(word, " if while ") && !is_declaration(head) &&
               tree_.find(head, " ; ") == head.end) {
      phrase(Role::condition, head, made);
    }
    return end;
  }

  std::size_t do_loop(Span rest, std::size_t made) {
    const std::size_t tail = statement({rest.first + 1, rest.end}, made);
    if (tail + 1 >= rest.end || tree_.at(tail + 1) != "(") return tail;
    phrase(Role::condition, tree_.inside(tail + 1), made);
    return tree_.after(tail + 1) + 1;
  }

  std::size_t try_blocks(Span rest, std::size_t made) {
    std::size_t i = rest.first;
    do {
      i = statement({tree_.find({i, rest.end}, " { "), rest.end}, made);
    } while (i < rest.end && tree_.is(i, " catch finally "));
    return i;
  }

  std::size_t plain(Span rest, std::size_t made) {
    const Span span{rest.first, tree_.find(rest, " ; ")};
    const std::size_t fields = tree_.find(span, " { = ( ");
    if (tree_.at(fields) == "{" &&
        tree_.mentions({span.first, fields}, " struct class union enum ")) {
      tree_.statements[made].kind = Kind::declaration;
      if (++depth_ <= kDeepestNesting) members(tree_.inside(fields));
      --depth_;
      // In Java no semicolon follows.
      return tree_.family == Family::java ? tree_.after(fields) : span.end + 1;
    }
    Kind kind = tree_.is(span.first, " return break continue ") ? Kind::jump : Kind::simple;
    const bool must_be_first =
        tree_.is(span.first, " super this ") && tree_.at(span.first + 1) == "(";
    if (!span.empty() && is_declaration(span)) {
      kind = Kind::declaration;
      declare(span, {.scope = {0, rest.end}, .statement = made});
    } else if (must_be_first || tree_.is(span.first, " case default ")) {
      kind = Kind::label;
    } else if (span.end == rest.end || lambda_body(span) != span.end ||
               tree_.is(span.first, " goto throw yield ")) {
      kind = Kind::other;
    } else {
      phrase(Role::statement, span, made);
    }
    tree_.statements[made].kind = kind;
    lambdas(span, made);
    return span.end + 1;
  }

  // Reads the statement that `rest` starts with, and returns the token after it.
  std::size_t statement(Span rest, std::size_t parent) {
    too_deep_ |= depth_ > kDeepestNesting;
    if (rest.empty() || too_deep_) return rest.end;
    ++depth_;
    const std::size_t first = rest.first;
    const std::size_t made = tree_.add(Kind::other, first, parent);
    const auto set = [&](Kind kind) { tree_.statements[made].kind = kind; };
    const bool has_head = tree_.at(first + 1) == "(";
    // Macros such as `rep(i, n) sum += i;` look like this.
    const bool is_macro = has_head && tree_.is_name(first) &&
                          (tree_.at(tree_.after(first + 1)) == "{" ||
                           tree_.is(tree_.after(first + 1), Token::Kind::word));
    const std::size_t colon =
        tree_.is(first, " case default ") ? tree_.find(rest, " : -> ") : first + 1;
    std::size_t end = 0;
    if (tree_.at(first) == "{") {
      set(Kind::block);
      const Span body = tree_.inside(first);
      for (std::size_t i = body.first; i < body.end;) i = statement({i, body.end}, made);
      end = body.end + 1;
    } else if (is_macro || (has_head && tree_.is(first, " if for while switch synchronized "))) {
      if (tree_.is(first, " if for while ")) {
        set(tree_.at(first) == "if" ? Kind::branch : Kind::loop);
      }
      end = headed(rest, made);
    } else if (tree_.at(first) == "do") {
      set(Kind::loop);
      end = do_loop(rest, made);
    } else if (tree_.at(first) == "try") {
      end = try_blocks(rest, made);
    } else if (tree_.is(first, Token::Kind::word) && tree_.at(colon) == ":") {
      set(Kind::label);
      end = colon + 1;
    } else if (tree_.is(first, " case default ") && tree_.at(colon) == "->") {
      set(Kind::label);
      end = statement({colon + 1, rest.end}, made);
    } else {
      end = plain(rest, made);
    }
    --depth_;
    return tree_.statements[made].span.end = std::clamp(end, first + 1, rest.end);
  }

  Tree& tree_;
  int depth_ = 0;
  bool too_deep_ = false;
};

}  // namespace

bool parse_c_statements(Tree& tree) { return CParser(tree).parse(); }

}  // namespace gauntlet::source
