#include "description/call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "description/boards.hpp"
#include "description/bounds.hpp"
#include "description/graphs.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::description {
namespace {

// NAME=VALUE or NAME.PART=VALUE.
class Argument {
 public:
  Argument(const Syntax& syntax, const std::string& text, const Bounds& bounds)
      : syntax_(syntax), text_(text), bounds_(bounds) {
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos) refuse("is not of the form NAME=VALUE", "Write it as n=5.");
    const std::size_t dot = std::min(text.find('.'), sign);
    name_ = text.substr(0, dot);
    if (dot < sign) part_ = text.substr(dot + 1, sign - dot - 1);
    value_ = text.substr(sign + 1);
  }

  bool is_bound() const {
    return part_.empty() && bounds_.contains(name_) &&
           std::ranges::count(syntax_.items, name_, &Item::name) == 0;
  }

  void replace_bound(Bounds& bounds) const {
    const auto range = constant_range(value_, bounds);
    if (!range || range->low != range->high) refuse("needs an integer", "Write it as max_n=5.");
    bounds[name_] = std::to_string(range->low);
  }

  void apply(Call& call) const {
    if (name_ == "sizes" && part_.empty()) return read_wish(call.sizes, 0, {});
    std::vector<std::string> names = {"sizes"};
    for (std::size_t id = 0; id < syntax_.items.size(); ++id) {
      const Item& item = syntax_.items[id];
      if (item.name.empty()) continue;
      names.push_back(item.name);
      if (item.name == name_) {
        part_.empty() ? apply(item, call.items[id]) : apply_part(item, call.items[id]);
      }
    }
    if (has(names, name_) && name_ != "sizes") return;
    for (const auto& [name, value] : bounds_) names.push_back(name);
    refuse("names no value and no bound", suggest(name_, names));
  }

 private:
  [[noreturn]] void refuse(const std::string& cause, std::string remedy) const {
    syntax_.fail(0, fmt::format("the argument '{}' {}", printable_line(excerpt(text_, 60)), cause),
                 std::move(remedy));
  }

  // `words` are what else the value could have been.
  void read_wish(Wish& wish, int places, std::vector<std::string> words) const {
    if (value_ == "min" || value_ == "max") {
      wish.end = value_ == "min" ? Wish::End::least : Wish::End::greatest;
      return;
    }
    // Calls of other generators write a bound as {max_n}.
    const std::string formula = replace_all(replace_all(value_, "{", ""), "}", "");
    wish.range = constant_range(formula, bounds_, places);
    if (wish.range) return;
    words.insert(words.begin(), {"min", "max"});
    refuse("has a value that cannot be used",
           fmt::format("Write a number, LOW..HIGH, or one of: {}.", join(words, ", ")));
  }

  void apply(const Item& item, ItemWishes& wishes) const {
    const bool is_board = item.kind == Item::Kind::squares;
    if (is_board || item.graph || item.is_parents) {
      const std::vector<std::string>& families = is_board ? board_families() : tree_shapes();
      if (!has(families, value_)) refuse("names no shape", suggest(value_, families));
      wishes.family = value_;
    } else if (item.kind == Item::Kind::rounds) {
      read_wish(wishes.count, 0, {});
    } else if (has(item.options, value_)) {
      const std::int64_t place = std::ranges::find(item.options, value_) - item.options.begin();
      wishes.value.range = {place, place};
    } else if (has(shape_names(), value_)) {
      // The shape of a word is that of its letters.
      if (value_ == "equal" && item.distinct && item.kind != Item::Kind::word) {
        refuse(fmt::format("asks for equal values, but those on line {} are distinct", item.line),
               "Choose another shape.");
      }
      wishes.shape =
          static_cast<Shape>(std::ranges::find(shape_names(), value_) - shape_names().begin());
    } else if (item.kind == Item::Kind::option) {
      refuse("names none of the texts", suggest(value_, item.options));
    } else {
      read_wish(wishes.value, item.places, shape_names());
    }
  }

  void apply_part(const Item& item, ItemWishes& wishes) const {
    if (part_ == "count" && item.count && !item.count->is_exact) {
      return read_wish(wishes.count, 0, {});
    }
    if (item.kind != Item::Kind::squares) {
      refuse("names no part of this value",
             "A list whose length is a range has '.count'. For another, set the value that counts "
             "it.");
    }
    if (!has(family_settings(), part_)) {
      refuse("names no setting", suggest(part_, family_settings()));
    }
    const auto range = constant_range(value_, bounds_);
    if (!range || range->low < 0 || range->high > kMostValues) {
      refuse("needs a number or LOW..HIGH, from 0 on", "Write it as grid.density=20..40.");
    }
    wishes.settings.push_back(fmt::format("{}={}..{}", part_, range->low, range->high));
  }

  const Syntax& syntax_;
  const std::string& text_;
  const Bounds& bounds_;
  std::string name_;
  std::string part_;
  std::string value_;
};

}  // namespace

Call read_call(const Syntax& syntax, const std::vector<std::string>& arguments, Bounds bounds) {
  Call call{.text = join(arguments, " "), .items = std::vector<ItemWishes>(syntax.items.size())};
  for (const std::string& text : arguments) {
    const Argument argument(syntax, text, bounds);
    argument.is_bound() ? argument.replace_bound(bounds) : argument.apply(call);
  }
  call.bounds = bind_bounds(syntax, bounds);
  return call;
}

}  // namespace gauntlet::description
