// Reads the values of gauntlet.yaml into the model, by the records' lists of fields.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "formats/reading.hpp"
#include "support/fields.hpp"

namespace gauntlet::formats {

// The keys of these records, after `others`.
template <Record... Records>
std::vector<std::string> keys_of(std::vector<std::string> others = {}) {
  const auto add = [&](const char* key, const auto&... /*value*/) { others.emplace_back(key); };
  (inspect_fields(add, Records{}), ...);
  return others;
}

// Whether the relative path stays inside the folder that it starts from.
bool is_inner_path(const std::string& path);

// Stands under `writes` for a file that the reference has yet to write.
inline Content from_reference() { return Content::of_file("(reference)"); }

// It reads on after a fault, so that `faults` has them all. A key that is absent leaves its field
// as it was, which is how a case takes over the rules of its group.
class KeyReader {
 public:
  // Paths start from `folder`.
  KeyReader(fs::path folder, Diagnostics& faults) : folder_(std::move(folder)), faults_(faults) {}

  void check_keys(const Setting& map, const std::vector<std::string>& keys);

  // Other keys of the map are left to the caller.
  template <Record Value>
  void read_fields(const Setting& map, Value& record) {
    const auto read_one = [&](const char* key, auto& value, auto... form) {
      faults_.with(map, key, [&](const Setting& setting) { this->read(setting, value, form...); });
    };
    fields(read_one, record);
  }

  template <Record Value>
  void read(const Setting& map, Value& record) {
    check_keys(map, keys_of<Value>());
    read_fields(map, record);
  }
  // These have a short form, or rules between their keys.
  void read(const Setting& value, Comparison& rules);
  void read(const Setting& value, Checker& checker);
  void read(const Setting& value, Provided& provided);
  void read(const Setting& value, DeclaredNames& names);
  void read(const Setting& value, ByLanguage<BuildRule>& rules);
  void read(const Setting& value, Files& files);
  void read(const Setting& value, TextRule& rule);
  static void read(const Setting& value, ExitRule& rule);
  static void read(const Setting& value, FileIo& names);
  static void read(const Setting& map, Bounds& bounds);

  template <typename Value>
  void read(const Setting& setting, std::optional<Value>& value, auto... form) {
    read(setting, value.emplace(), form...);
  }
  // A single value stands for a list of one.
  template <typename Value>
  void read(const Setting& value, std::vector<Value>& list, auto... form) {
    list.clear();
    for (const Setting& item : value.is_list() ? value.items() : std::vector{value}) {
      faults_.attempt([&] { read(item, list.emplace_back(), form...); });
    }
  }
  // An entry is made even if its value is at fault, so that one fault is reported once.
  template <typename Value>
  void read(const Setting& map, std::map<std::string, Value>& values, auto... form) {
    for (const Setting& entry : map.entries()) {
      faults_.attempt([&] { read(entry, values[entry.key()], form...); });
    }
  }
  template <typename Enum>
    requires std::is_enum_v<Enum>
  static void read(const Setting& setting, Enum& value) {
    value = setting.named<Enum>();
  }

  void read(const Setting& path, fs::path& program) const { program = read_path(path, folder_); }
  void read(const Setting& path, fs::path& file, DataFile /*form*/) const {
    file = read_path(path, folder_, false);
  }
  void read(const Setting& path, Content& data) const {
    data = Content::of_file(read_path(path, folder_, false));
  }
  static void read(const Setting& value, bool& flag) { flag = value.flag(); }
  static void read(const Setting& value, std::string& text) { text = value.text(); }
  static void read(const Setting& value, std::string& name, FileName /*form*/) {
    name = read_name(value);
  }
  static void read(const Setting& value, std::string& text, WholeTexts /*form*/) {
    text = value.text();
  }
  static void read(const Setting& value, std::vector<std::string>& words) {
    words = read_arguments(value);
  }
  static void read(const Setting& value, double& amount) { amount = read_amount(value); }
  static void read(const Setting& value, double& amount, MayBeUnbounded /*form*/);
  static void read(const Setting& value, double& limit, Positive range) {
    limit = read_limit(value, range.most);
  }
  static void read(const Setting& value, int& count, Between range) {
    count = static_cast<int>(value.integer(range.least, range.most));
  }

 private:
  void read_file_entry(const Setting& value, const std::string& name, bool is_written,
                       Files& files);

  fs::path folder_;
  Diagnostics& faults_;
};

}  // namespace gauntlet::formats
