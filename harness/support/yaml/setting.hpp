// Reads YAML strictly. Every fault is an InputError that names the file, the line and a remedy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {

// A value in a YAML file. A scalar is kept as text, and is converted when the caller asks for a
// type.
class Setting {
 public:
  enum class Kind : std::uint8_t { null, scalar, list, map };

  // Both refuse duplicate keys, several documents, cyclic or explosive aliases, nesting deeper than
  // 64 and files larger than `limit`. Merge keys (<<) work.
  static Setting load(const fs::path& file, std::size_t limit = 4 * kMebibyte);
  static Setting parse(std::string_view yaml, const std::string& file_name);

  // A stream saves memory for a long file. Each item of the top-level list `key` goes to `use`
  // as soon as it has been read, and the list is left empty.
  struct Stream {
    std::string key;
    std::function<void(const Setting&)> use;
  };
  // Other tools take the last value of a duplicate key. This says whether to do so for this key.
  using OnRepeat = std::function<bool(const std::string& key, const Diagnostic& fault)>;
  static Setting parse(std::string_view yaml, const std::string& file_name, const Stream& stream,
                       const OnRepeat& on_repeat = {});

  bool is_null() const { return kind_ == Kind::null; }
  bool is_scalar() const { return kind_ == Kind::scalar; }
  bool is_list() const { return kind_ == Kind::list; }
  bool is_map() const { return kind_ == Kind::map; }

  // Returns this value's key. It is empty for an item of a list.
  const std::string& key() const { return key_; }
  int line() const { return line_; }

  const std::string& text() const;
  double number() const;
  double positive_number() const;
  std::int64_t integer(std::int64_t least = INT64_MIN, std::int64_t most = INT64_MAX) const;
  bool flag() const;
  // Returns the index of the value among `names`. Letter case does not matter.
  std::size_t choice(const std::vector<std::string>& names) const;
  template <typename Enum>
  Enum named() const {
    return static_cast<Enum>(choice(names_of(Enum{})));
  }

  // These return the values of a list and of a map. Both treat null as empty.
  const std::vector<Setting>& items() const;
  const std::vector<Setting>& entries() const;
  // Reads a list of scalars. A single scalar counts as a list of one.
  std::vector<std::string> texts() const;

  // If the key is absent or its value is null, `find` returns null and `at` throws.
  const Setting* find(std::string_view key) const;
  const Setting& at(std::string_view key) const;
  // Refuses every other key, and suggests the most similar of the allowed keys.
  void allow_only(const std::vector<std::string>& keys) const;

  Diagnostic diagnostic(std::string cause, std::string remedy) const;
  [[noreturn]] void fail(std::string cause, std::string remedy) const;

 private:
  friend class SettingBuilder;

  [[noreturn]] void fail_type(std::string_view wanted, std::string remedy) const;

  Kind kind_ = Kind::null;
  std::string key_;
  std::string text_;
  std::vector<Setting> children_;
  std::shared_ptr<const std::string> file_;
  int line_ = 0;
  int column_ = 0;
};

}  // namespace gauntlet::inline support
