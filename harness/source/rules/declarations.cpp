#include "source/rules/declarations.hpp"

#include <algorithm>
#include <map>

namespace gauntlet::source {
namespace {

constexpr std::string_view kTypeWords =
    " auto bool boolean byte char double float int long short signed unsigned void _Bool typename"
    " class ";
constexpr std::string_view kWordsBeforeType =
    " ; { } : const constexpr enum extern friend inline mutable register static struct typedef"
    " typename union virtual volatile ";
// No real declaration needs a search that goes further.
constexpr std::size_t kLongestHead = 400;

class DeclarationReader {
 public:
  DeclarationReader(const NestedCode& code, Family family) : code_(code), family_(family) {
    found_.is_declared_here.resize(code.size());
    found_.function_around.resize(code.size(), kNowhere);
    found_.class_around.resize(code.size(), kNowhere);
  }

  Declarations read() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      leave_scopes(i);
      if (i >= head_end_) find_class(i);
      if (i >= head_end_ && !found_.is_declared_here[i]) find_function(i);
      if (!open_functions_.empty()) found_.function_around[i] = open_functions_.back();
      if (!open_classes_.empty()) found_.class_around[i] = open_classes_.back();
    }
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (code_.is_name(i) && !found_.is_declared_here[i]) find_variable(i);
    }
    return std::move(found_);
  }

 private:
  void leave_scopes(std::size_t i) {
    while (!open_functions_.empty() && found_.functions[open_functions_.back()].last < i) {
      open_functions_.pop_back();
    }
    while (!open_classes_.empty() && code_.partner(found_.classes[open_classes_.back()].open) < i) {
      open_classes_.pop_back();
    }
  }

  // The class or namespace whose braces are the innermost brackets around this token.
  const DeclaredClass* class_holding(std::size_t i) const {
    const auto found = class_by_brace_.find(code_.enclosing(i));
    return found == class_by_brace_.end() ? nullptr : &found_.classes[found->second];
  }

  void find_class(std::size_t i) {
    const bool is_record = family_ == Family::java && code_.is(i, "record") && code_.is_name(i + 1);
    const bool is_anonymous = family_ == Family::java && code_.is(i, "new");
    const bool has_keyword =
        code_.is_any(i, {"struct", "class", "union", "enum", "interface", "namespace"}) &&
        code_.is_keyword(i) && !code_.is(i - 1, ".");
    if (!is_record && !is_anonymous && !has_keyword) return;
    DeclaredClass made{.at = i + 1,
                       .is_namespace = code_.is(i, "namespace"),
                       .is_enum = code_.is(i, "enum") || code_.is(i - 1, "enum"),
                       .has_base = is_anonymous};
    std::size_t at = i + 1;
    if (code_.is_name(at)) made.name = code_[at++].text;
    if (code_.is(at, "<")) at = code_.after(at);
    if ((is_record || is_anonymous) && code_.is(at, "(")) at = code_.after(at);
    if (is_anonymous && !code_.is(at, "{")) return;
    if (!code_.is_any(at, {"{", ":", "::", "final", "extends", "implements", "permits"})) return;
    for (; !code_.is(at, "{"); at = code_.after(at)) {
      if (at > i + kLongestHead || code_.is_any(at, {";", "(", ")", "=", ""})) return;
      made.has_base |= code_.is_any(at, {":", "extends", "implements"});
    }
    made.open = head_end_ = at;
    if (is_anonymous) made.name = "new " + made.name;
    if (!is_anonymous && !made.name.empty()) found_.is_declared_here[made.at] = true;
    class_by_brace_[at] = found_.classes.size();
    open_classes_.push_back(found_.classes.size());
    found_.classes.push_back(std::move(made));
  }

  // The { of the body that follows a list of parameters, or kNowhere.
  std::size_t body_after(std::size_t close) const {
    bool initialises = false;
    bool is_old_style = false;  // int f(a) int a; {
    for (std::size_t at = close + 1; at < close + kLongestHead; at = code_.after(at)) {
      if (code_.is(at, "{") && !(initialises && (code_.is_name(at - 1) || code_.is(at - 1, ">")))) {
        return !is_old_style || code_.is(at - 1, ";") ? at : kNowhere;
      }
      initialises |= code_.is(at, ":") && family_ == Family::cpp;
      if (family_ == Family::c) is_old_style = true;
      const bool fits =
          code_[at].kind == Token::Kind::word ||
          code_.is_any(at, {"&", "&&", "*", "->", "::", "<", "["}) ||
          (code_.is(at, "(") && (initialises || code_.is_keyword(at - 1))) ||
          (initialises && code_.is_any(at, {":", ",", "{"})) ||
          (family_ != Family::cpp && at > close + 1 && code_.is_any(at, {",", "."})) ||
          (is_old_style && code_.is(at, ";") && !code_.is(at - 1, ")"));
      if (!fits) break;
    }
    return kNowhere;
  }

  // The ( of the parameters, if a function with this token as its name may be declared here.
  std::size_t parameters_of(std::size_t i) const {
    if (code_.is(i, "operator") && code_.is_keyword(i)) {
      for (std::size_t at = i + 2; at < i + 6; ++at) {
        if (code_.is(at, "(")) return at;
      }
    }
    const bool fits = code_.is_name(i) && code_.is(i + 1, "(") &&
                      !code_.is_any(i - 1, {".", "->", "new", "@", "=", ",", "(", "return"});
    return fits ? i + 1 : kNowhere;
  }

  void find_function(std::size_t i) {
    const bool is_lambda = family_ == Family::cpp && code_.is_name(i) && code_.is(i + 1, "=") &&
                           code_.is(i + 2, "[") && code_.is(code_.after(i + 2), "(");
    const std::size_t open = is_lambda ? code_.after(i + 2) : parameters_of(i);
    if (code_.partner(open) == kNowhere) return;
    const DeclaredClass* const holder = class_holding(i);
    const bool is_local = !open_functions_.empty() && holder == nullptr;
    const bool has_type = type_before(i) != kNowhere;
    if (is_local && !is_lambda && (family_ != Family::c || !has_type)) return;
    const std::size_t body = body_after(code_.partner(open));
    if (body == kNowhere && (!has_type || is_lambda)) return;

    DeclaredFunction made{.name = std::string(code_[i].text),
                          .owner = holder != nullptr && !holder->is_namespace ? holder->name : "",
                          .at = i,
                          .is_lambda = is_lambda};
    const std::size_t start = code_.is(i - 1, "~") ? i - 1 : i;
    if (start < i) made.name.insert(0, "~");
    if (code_.is(start - 1, "::")) {
      made.owner = code_[code_.is(start - 2, ">") ? code_.partner(start - 2) - 1 : start - 2].text;
    }
    if (is_lambda && is_local) made.owner = found_.functions[open_functions_.back()].owner;
    count_parameters(open, made);
    found_.is_declared_here[i] = true;
    if (body != kNowhere) {
      made.last = std::min(code_.partner(body), code_.size() - 1);
      head_end_ = body;
      open_functions_.push_back(found_.functions.size());
    }
    scope_by_parameters_[open] = body != kNowhere ? made.last : code_.partner(open);
    found_.functions.push_back(std::move(made));
  }

  void count_parameters(std::size_t open, DeclaredFunction& function) const {
    const std::size_t close = code_.partner(open);
    const bool is_void = code_.is(open + 1, "void") && close == open + 2;
    function.least = function.most = close == open + 1 || is_void ? 0 : 1;
    bool is_variadic = false;
    for (std::size_t at = open + 1; at < close; at = code_.after(at)) {
      if (code_.is(at, ",")) {
        ++function.most;
        ++function.least;
      }
      if (code_.is_any(at, {"=", "..."}) && function.least > 0) --function.least;
      is_variadic |= code_.is(at, "...");
    }
    if (is_variadic || family_ == Family::c) function.most = kNowhere;
    if (family_ == Family::c) function.least = 0;
  }

  // The name of the type, if this token stands where a declaration has its name.
  std::size_t type_before(std::size_t i) const {
    std::size_t at = i - 1;
    bool may_be_product = false;
    while (code_.is_any(at, {"*", "&", "&&", "const", "restrict", "..."}) ||
           (code_.is(at, "]") && code_.is(at - 1, "["))) {
      may_be_product |= code_.is_any(at, {"*", "&", "&&"});
      at -= code_.is(at, "]") ? 2 : 1;
    }
    if (code_.is_any(at, {">", ">>"})) {
      if (code_.partner(at) == kNowhere || code_.is(code_.partner(at) - 1, ".")) return kNowhere;
      at = code_.partner(at) - 1;
    }
    if (code_.is_keyword(at)) return is_listed(code_[at].text, kTypeWords) ? at : kNowhere;
    if (!code_.is_name(at) || code_.is(at - 1, "@")) return kNowhere;
    if (!may_be_product) return at;
    if (family_ == Family::java || (code_.is(i - 1, "&&") && code_.is(i + 1, "(") &&
                                    found_.function_around[i - 1] != kNowhere)) {
      return kNowhere;
    }
    std::size_t before = at - 1;
    while (code_.is(before, "::")) before -= 2;
    const std::size_t bracket = code_.enclosing(i);
    const bool is_parameter =
        code_.is_any(before, {"(", ","}) &&
        (scope_by_parameters_.contains(bracket) || code_.is_any(bracket - 1, {"for", "catch"}) ||
         (code_.is(bracket - 1, "]") && code_.is_any(code_.after(bracket), {"{", "->"})));
    const bool is_in_list = code_.is(before, "{") && code_.is_any(before - 1, {"=", "return", ","});
    const bool starts = before == kNowhere || code_.is(before, ">") ||
                        (is_listed(code_[before].text, kWordsBeforeType) && !is_in_list &&
                         (!code_.is(before, ":") || class_holding(i) != nullptr));
    return starts || is_parameter ? at : kNowhere;
  }

  // Constants of an enum, labels, pointers to functions, and other names without a type before
  // them.
  bool is_declared_without_type(std::size_t i) const {
    const DeclaredClass* const holder = class_holding(i);
    const std::size_t bracket = code_.enclosing(i);
    if (holder != nullptr && holder->is_enum && code_.is_any(i - 1, {"{", ","})) return true;
    if (family_ == Family::java) {
      return (code_.is(i + 1, "->") && !code_.is(i - 1, ".")) ||
             (code_.is(bracket, "(") && code_.is(code_.after(bracket), "->"));
    }
    const std::size_t start = code_.is(i - 1, "*") ? i - 1 : i;
    return (code_.is(i - 1, "using") && code_.is(i + 1, "=")) ||
           (code_.is(i + 1, ":") && code_.is_any(i - 1, {";", "{", "}"})) ||
           (code_.is(start - 1, "}") && class_by_brace_.contains(code_.partner(start - 1)) &&
            code_.is_any(i + 1, {";", ",", "=", "["})) ||
           (start < i && bracket == start - 1 && code_.is(code_.after(bracket), "(") &&
            type_before(bracket) != kNowhere) ||
           (code_.is(bracket, "[") && code_.is(type_before(bracket), "auto"));
  }

  void find_variable(std::size_t i) {
    const std::size_t type = type_before(i);
    if (type == kNowhere || !code_.is_any(i + 1, {"=", ";", ",", ")", "[", ":", "(", "{", ">"})) {
      if (is_declared_without_type(i)) add_variable(i, {});
      return;
    }
    NameParts names;
    for (std::size_t at = type; at < i; ++at) {
      if (code_.is_name(at)) names.emplace_back(code_[at].text);
    }
    add_variable(i, names);
    const std::size_t bracket = code_.enclosing(i);
    if (code_.is_any(type, {"typename", "class"}) ||
        (code_.is(bracket, "(") && !code_.is(bracket - 1, "for"))) {
      return;
    }
    // The other names in `int a = 1, *b;`.
    for (std::size_t at = i + 1; at < code_.size() && !code_.is_any(at, {";", ")", "}"});) {
      const bool follows_comma = code_.is(at, ",");
      at = code_.after(at);
      while (follows_comma && code_.is_any(at, {"*", "&"})) ++at;
      if (follows_comma && code_.is_name(at) && !found_.is_declared_here[at]) {
        add_variable(at, names);
      }
    }
  }

  // The end of the scope of a name that is declared in these brackets. A member or global has none.
  std::size_t scope_of(std::size_t bracket) const {
    if (const auto known = scope_by_parameters_.find(bracket);
        known != scope_by_parameters_.end()) {
      return known->second;
    }
    if (bracket == kNowhere || class_by_brace_.contains(bracket)) return kNowhere;
    if (code_.is(bracket, "{")) {
      return found_.function_around[bracket] == kNowhere ? kNowhere : code_.partner(bracket);
    }
    if (code_.is(bracket - 2, "record")) return kNowhere;
    std::size_t at = code_.after(bracket);
    if (code_.is(bracket, "(") && !code_.is(bracket + 1, "*")) {
      while (at < bracket + kLongestHead && !code_.is_any(at, {"{", ";", ")", ""})) {
        at = code_.after(at);
      }
      return code_.after(at) - 1;
    }
    return scope_of(code_.enclosing(bracket));
  }

  void add_variable(std::size_t i, NameParts type) {
    found_.is_declared_here[i] = true;
    DeclaredVariable made{.name = std::string(code_[i].text),
                          .at = i,
                          .last = scope_of(code_.enclosing(i)),
                          .type = std::move(type)};
    // The parameter of `x -> x + 1` lasts as long as the brackets around it.
    if (family_ == Family::java && code_.is(i + 1, "->")) {
      made.last = code_.partner(code_.enclosing(i));
    }
    if (made.last == kNowhere && found_.class_around[i] != kNowhere) {
      const DeclaredClass& holder = found_.classes[found_.class_around[i]];
      const bool is_global = holder.is_namespace || (holder.is_enum && family_ != Family::java);
      if (!is_global) made.owner = holder.name.empty() ? "struct" : holder.name;
    }
    found_.variables.push_back(std::move(made));
  }

  const NestedCode& code_;
  Family family_;
  Declarations found_;
  std::vector<std::size_t> open_functions_;
  std::vector<std::size_t> open_classes_;
  std::map<std::size_t, std::size_t> class_by_brace_;
  std::map<std::size_t, std::size_t> scope_by_parameters_;
  std::size_t head_end_ = 0;  // nothing new begins between a name and its body
};

}  // namespace

Declarations declarations_of(const NestedCode& code, Family family) {
  return DeclarationReader(code, family).read();
}

std::size_t count_arguments(const NestedCode& code, std::size_t open) {
  const std::size_t close = std::min(code.partner(open), code.size());
  std::size_t count = close == open + 1 ? 0 : 1;
  for (std::size_t at = open + 1; at < close;) {
    if (code.is(at, ",")) ++count;
    // In f(a < b, c > d), the angles are no pair.
    const bool compares = code.is(at, "<") && !code.is_any(code.after(at), {"(", "{", "::", ">"});
    at = compares ? at + 1 : code.after(at);
  }
  return count;
}

}  // namespace gauntlet::source
