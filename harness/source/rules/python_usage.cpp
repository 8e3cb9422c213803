// Finds out what each name in Python stands for, by Python's rules of scope.
#include <algorithm>
#include <deque>

#include "source/programs.hpp"
#include "source/rules/python_scopes.hpp"
#include "source/rules/recursion.hpp"
#include "source/rules/usage.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

struct PythonFile {
  PythonFile(std::string file_name, std::string_view text)
      : name(std::move(file_name)),
        code(with_open_f_strings(text), Family::python),
        found(scopes_of(code)) {}

  std::string name;
  NestedCode code;
  PythonScopes found;
  std::vector<std::size_t> numbers;  // for each scope, the function around it in Usage::functions
};

// What a name at some place stands for.
struct Meaning {
  const PythonFile* file = nullptr;  // that binds it; none does for a built-in name
  const Binding* binding = nullptr;
};

class PythonReader {
 public:
  explicit PythonReader(const WrittenCode& written) {
    for (const auto& [name, text] : written.own) {
      PythonFile& file = files_.emplace_back(name, text);
      const fs::path path = fs::path(name).replace_extension();
      for (const fs::path& part : path) modules_[part] = &file;
      for (const Scope& scope : file.found.scopes) add_scope(file, scope, written);
    }
  }

  Usage read() {
    for (const PythonFile& file : files_) {
      file_ = &file;
      for (const Import& one : file.found.imports) {
        if (!one.is_relative && !modules_.contains(one.parts.front())) {
          add_use(one.at, Use::Kind::import, one.parts);
        }
      }
      for (std::size_t i = 0; i < code().size(); ++i) i = read_token(i);
    }
    return std::move(usage_);
  }

 private:
  void add_scope(PythonFile& file, const Scope& scope, const WrittenCode& written) {
    const std::size_t around = scope.parent == kNowhere ? kNowhere : file.numbers[scope.parent];
    const bool is_block = scope.kind == Scope::Kind::main_block;
    if (scope.kind != Scope::Kind::function && !is_block) return file.numbers.push_back(around);
    const Scope& parent = file.found.scopes[scope.parent];
    const std::string owner = parent.kind == Scope::Kind::type ? parent.name : "";
    if (!owner.empty()) methods_[scope.name].push_back(usage_.functions.size());
    file.numbers.push_back(usage_.functions.size());
    usage_.functions.push_back(
        {.name = scope.name,
         .owner = owner,
         .parent = around,
         .tokens = around == kNowhere ? file.code.spelling(scope.first, scope.last) : "",
         .is_left_out = written.main_is_set_aside &&
                        (is_block || (scope.parent == 0 && scope.name == "main"))});
  }

  const NestedCode& code() const { return file_->code; }
  std::string word(std::size_t i) const { return std::string(code()[i].text); }

  Place place_of(std::size_t i) const {
    return {file_->name, code()[i].line, file_->numbers[file_->found.scope_around[i]]};
  }

  void add_use(std::size_t i, Use::Kind kind, NameParts parts, std::size_t guessed = 0) {
    usage_.uses.push_back({kind, std::move(parts), guessed, code().is(i - 1, "."), place_of(i)});
  }

  // Returns the last token that it has dealt with.
  std::size_t read_token(std::size_t i) {
    if (code().is_keyword(i) || is_match_statement(i)) {
      add_use(i, Use::Kind::keyword, {word(i)});
      if (code().is_any(i, {"for", "while"})) add_use(i, Use::Kind::keyword, {"loops"});
      return i;
    }
    if (!code().is_name(i) || file_->found.is_bound_here[i]) return i;
    if (code().is(i - 1, ".")) {
      if (code().is(i + 1, "(")) read_method(i);
      return i;
    }
    const bool names_argument = code().is(i + 1, "=");
    return names_argument ? i : read_name(i);
  }

  bool is_match_statement(std::size_t i) const {
    if (!code().is(i, "match") || !file_->found.starts_statement[i]) return false;
    std::size_t end = i + 1;
    while (end < code().size() && !file_->found.starts_statement[end]) ++end;
    return code().is(end - 1, ":");
  }

  // An import or a definition says more than an assignment does.
  static const Binding* best_binding(const Scope& scope, const std::string& name, std::size_t at) {
    const auto found = scope.bindings.find(name);
    if (found == scope.bindings.end()) return nullptr;
    const Binding* best = nullptr;
    for (const Binding& one : found->second) {
      if (one.from > at) continue;
      if (best == nullptr || !one.imported.empty() || one.scope != kNowhere) best = &one;
    }
    return best;
  }

  Meaning meaning_of(std::size_t i) const {
    const std::vector<Scope>& scopes = file_->found.scopes;
    bool runs_later = false;  // than the scope that is looked at, so all its names are bound
    for (std::size_t at = file_->found.scope_around[i]; at != kNowhere; at = scopes[at].parent) {
      const Scope& scope = scopes[at];
      if (scope.kind == Scope::Kind::type && runs_later) continue;
      // Default values are worked out around the function.
      if (code().is(scope.first, "def") && scope.kind == Scope::Kind::function &&
          i < code().after(scope.first + 2)) {
        continue;
      }
      runs_later |= scope.kind == Scope::Kind::function;
      const bool is_in_order = !runs_later && scope.kind != Scope::Kind::expression;
      if (const Binding* const found = best_binding(scope, word(i), is_in_order ? i : kNowhere)) {
        return {file_, found};
      }
    }
    for (const Import& one : file_->found.imports) {
      if (one.parts.back() != "*") continue;
      NameParts parts = one.parts;
      parts.back() = word(i);
      if (const Meaning found = in_own_module(parts); found.binding != nullptr) return found;
    }
    return {};
  }

  // What a name such as shapes.area stands for, if shapes is one of the student's files.
  Meaning in_own_module(const NameParts& parts) const {
    if (parts.size() < 2 || !modules_.contains(parts[parts.size() - 2])) return {};
    const PythonFile* const file = modules_.at(parts[parts.size() - 2]);
    return {file, best_binding(file->found.scopes.front(), parts.back(), kNowhere)};
  }

  // Adds the parts that follow this token, and returns the last of them.
  std::size_t read_dots(std::size_t i, NameParts& parts) const {
    for (; code().is(i + 1, ".") && code().is_name(i + 2); i += 2) parts.push_back(word(i + 2));
    return i;
  }

  // After `m = math`, m is the module too.
  NameParts imported_as(const Meaning& meaning) const {
    const std::size_t value = meaning.binding->value;
    if (meaning.file != file_ || !code().is_name(value)) return meaning.binding->imported;
    const Binding* const other = meaning_of(value).binding;
    if (other == nullptr || other->imported.empty()) return {};
    NameParts parts = other->imported;
    const std::size_t end = read_dots(value, parts) + 1;
    return end == code().size() || file_->found.starts_statement[end] ? parts : NameParts{};
  }

  std::size_t read_name(std::size_t i) {
    const Meaning meaning = meaning_of(i);
    NameParts parts = meaning.binding != nullptr ? imported_as(meaning) : NameParts{word(i)};
    if (parts.empty()) {
      add_own(i, meaning);
      return i;
    }
    if (const Meaning own = in_own_module(parts);
        own.binding != nullptr && own.binding->imported.empty()) {
      add_own(i, own);
      return i;
    }
    i = read_dots(i, parts);
    if (meaning.binding != nullptr && modules_.contains(parts.front())) {
      if (const Meaning own = in_own_module(parts); own.binding != nullptr) add_own(i, own);
      return i;
    }
    add_use(i, Use::Kind::name, parts);
    for (const Import& one : file_->found.imports) {
      if (meaning.binding != nullptr || one.parts.back() != "*") continue;
      NameParts full(one.parts.begin(), one.parts.end() - 1);
      full.insert(full.end(), parts.begin(), parts.end());
      add_use(i, Use::Kind::name, std::move(full), one.parts.size() - 1);
    }
    if (is_listed(parts.back(), " __import__ import_module ") &&
        code()[i + 2].kind == Token::Kind::literal && code()[i + 2].text.size() > 2) {
      add_use(i, Use::Kind::import, split(code()[i + 2].unquoted(), '.'));
    }
    return i;
  }

  void add_own(std::size_t i, const Meaning& meaning) {
    if (meaning.binding->scope == kNowhere) return;
    const Scope& scope = meaning.file->found.scopes[meaning.binding->scope];
    add_use(i, Use::Kind::own, {scope.name});
    const bool is_called =
        code().is(i + 1, "(") || (code().is(i - 1, "(") && code().is(i - 2, "map"));
    std::size_t called = meaning.binding->scope;
    if (scope.kind == Scope::Kind::type) {
      const Binding* const constructor = best_binding(scope, "__init__", kNowhere);
      called = constructor != nullptr && is_called ? constructor->scope : kNowhere;
    }
    if (called == kNowhere || code().is(i + 1, ".")) return;
    usage_.calls.push_back({place_of(i), meaning.file->numbers[called], is_called});
  }

  // The class that a name stands for, if it is one of the student's.
  std::string own_class_at(std::size_t i) const {
    const Meaning meaning = meaning_of(i);
    if (meaning.binding == nullptr || meaning.binding->scope == kNowhere) return "";
    const Scope& scope = meaning.file->found.scopes[meaning.binding->scope];
    return scope.kind == Scope::Kind::type ? scope.name : "";
  }

  // The type of the value that starts at this token. It is empty if that does not show.
  std::string type_of_value(std::size_t at) const {
    if (code().is_any(at, {"[", "{"})) return code().is(at, "[") ? "list" : "dict";
    if (code()[at].kind == Token::Kind::literal) return "str";
    if (!code().is_name(at)) return "";
    NameParts parts = {word(at)};
    if (!code().is(read_dots(at, parts) + 1, "(")) return "";
    const Meaning meaning = meaning_of(at);
    if (meaning.binding == nullptr) {
      return is_listed(word(at), " list dict set str sorted ") ? word(at) : "";
    }
    if (meaning.binding->imported.empty()) return parts.size() == 1 ? own_class_at(at) : "";
    return modules_.contains(meaning.binding->imported.front()) ? "" : parts.back();
  }

  std::string type_before_dot(std::size_t i) const {
    const std::size_t at = i - 2;
    if (code()[at].kind == Token::Kind::literal) return "str";
    if (!code().is_name(at)) return "";
    if (code().is(at - 1, ".")) {
      const auto assigned = file_->found.attributes.find(word(at));
      if (assigned == file_->found.attributes.end()) return "";
      for (const std::size_t value : assigned->second) {
        if (std::string type = type_of_value(value); !type.empty()) return type;
      }
      return "";
    }
    if (code().is_any(at, {"self", "cls"})) return owner_at(i);
    const Meaning meaning = meaning_of(at);
    if (meaning.file != file_ || meaning.binding->value == kNowhere) return own_class_at(at);
    return type_of_value(meaning.binding->value);
  }

  std::string owner_at(std::size_t i) const {
    std::size_t at = place_of(i).function;
    while (at != kNowhere && usage_.functions[at].owner.empty()) at = usage_.functions[at].parent;
    return at == kNowhere ? "" : usage_.functions[at].owner;
  }

  void read_method(std::size_t i) {
    const std::string type = type_before_dot(i);
    const bool is_super = code().is(i - 2, ")") && code().is(code().partner(i - 2) - 1, "super");
    std::vector<std::size_t> callees = methods_[word(i)];
    const auto is_of = [&](const std::string& owner) {
      return [this, owner](std::size_t one) { return usage_.functions[one].owner == owner; };
    };
    if (is_super) std::erase_if(callees, is_of(owner_at(i)));
    const bool is_exact = keep_if_any(callees, is_of(type));
    if (!callees.empty() && (is_exact || type.empty() || code().is(i - 2, "self"))) {
      add_use(i, Use::Kind::own, {word(i)});
      const bool is_certain = callees.size() == 1 && (is_exact || is_called_on_a_link(code(), i));
      for (const std::size_t callee : callees) {
        usage_.calls.push_back({place_of(i), callee, is_certain});
      }
      return;
    }
    for (const char* const owner : {type.c_str(), "list", "str", "dict", "set"}) {
      add_use(i, Use::Kind::name, {owner, word(i)}, 1);
    }
  }

  std::deque<PythonFile> files_;
  const PythonFile* file_ = nullptr;                  // that is being read
  std::map<std::string, const PythonFile*> modules_;  // and packages
  std::map<std::string, std::vector<std::size_t>> methods_;
  Usage usage_;
};

}  // namespace

Usage usage_of_python(const WrittenCode& code) { return PythonReader(code).read(); }

}  // namespace gauntlet::source
