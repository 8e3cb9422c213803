// Builds Settings from yaml-cpp's events, because its own tree would hide duplicate keys and
// cycles.
#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "support/printable.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::inline support {

// Keeps a stack of the lists and maps that are still open. Each finished value is added to the one
// on top, as an item, a key or a key's value. An alias is a copy of its anchor's value. The bytes
// of all copies are counted, so that a small file cannot expand without limit.
class SettingBuilder final : public YAML::EventHandler {
 public:
  SettingBuilder(const std::string& file, Setting::Stream stream, Setting::OnRepeat on_repeat)
      : file_(std::make_shared<std::string>(file)),
        stream_(std::move(stream)),
        on_repeat_(std::move(on_repeat)) {
    root_.file_ = file_;
  }

  Setting take() {
    duplicates_.throw_if_any();
    return std::move(root_);
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(make(Setting::Kind::null, mark), anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    Setting scalar = make(Setting::Kind::scalar, mark);
    scalar.text_ = value;
    add(std::move(scalar), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Setting place = make(Setting::Kind::null, mark);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) place.fail("an alias refers to itself", "Write the value out.");
    charge_copy(found->second, place, open_.size());
    add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(make(Setting::Kind::list, mark), anchor);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(make(Setting::Kind::map, mark), anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  static constexpr std::size_t kDeepest = 64;
  static constexpr std::size_t kMostCopiedBytes = 64 * kMebibyte;

  struct Collection {
    Setting setting;
    YAML::anchor_t anchor;
    std::optional<Setting> key;
    std::map<std::string, int> key_lines;
    std::vector<Setting> merged;
  };

  Setting make(Setting::Kind kind, const YAML::Mark& mark) const {
    Setting setting;
    setting.kind_ = kind;
    setting.file_ = file_;
    setting.line_ = mark.line + 1;
    setting.column_ = mark.column + 1;
    return setting;
  }

  static void check_depth(const Setting& place, std::size_t depth) {
    if (depth <= kDeepest) return;
    place.fail(fmt::format("nested more than {} levels deep", kDeepest), "Flatten it.");
  }

  void charge_copy(const Setting& copied, const Setting& place, std::size_t depth) {
    check_depth(place, depth);
    copied_bytes_ += sizeof(Setting) + copied.text_.size() + copied.key_.size();
    if (copied_bytes_ > kMostCopiedBytes) {
      place.fail("aliases expand to more than 64 MiB", "Use fewer aliases of aliases.");
    }
    for (const Setting& child : copied.children_) charge_copy(child, place, depth + 1);
  }

  void open(Setting setting, YAML::anchor_t anchor) {
    check_depth(setting, open_.size() + 1);
    open_.push_back({.setting = std::move(setting), .anchor = anchor});
  }

  void close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    for (Setting& entry : done.merged) {
      if (done.key_lines.emplace(entry.key_, entry.line_).second) {
        done.setting.children_.push_back(std::move(entry));
      }
    }
    add(std::move(done.setting), done.anchor);
  }

  void add(Setting value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge_copy(value, value, 0);
      anchors_[anchor] = value;
    }
    if (open_.empty()) return add_document(std::move(value));
    Collection& parent = open_.back();
    if (parent.setting.is_list() && in_streamed_list()) {
      stream_.use(value);
    } else if (parent.setting.is_list()) {
      parent.setting.children_.push_back(std::move(value));
    } else if (!parent.key) {
      if (!value.is_scalar()) value.fail("a key must be a word", "Put this key in quotes.");
      parent.key = std::move(value);
    } else {
      const Setting key = std::move(*parent.key);
      parent.key.reset();
      add_entry(parent, key, std::move(value));
    }
  }

  bool in_streamed_list() const {
    const std::optional<Setting>& key = open_.front().key;
    return stream_.use && open_.size() == 2 && key && key->text_ == stream_.key;
  }

  void add_document(Setting document) {
    if (document.is_null()) return;
    if (!root_.is_null()) document.fail("a second document starts here", "Remove the '---'.");
    root_ = std::move(document);
  }

  void add_entry(Collection& map, const Setting& key, Setting value) {
    if (key.text_ == "<<") {
      for (const Setting& source : value.is_list() ? value.items() : std::vector{value}) {
        map.merged.insert(map.merged.end(), source.entries().begin(), source.entries().end());
      }
      return;
    }
    const auto [first, is_new] = map.key_lines.emplace(key.text_, key.line_);
    if (!is_new) {
      const Diagnostic fault = key.diagnostic(fmt::format("duplicate key '{}', first on line {}",
                                                          excerpt(key.text_, 60), first->second),
                                              "Keep one of the two.");
      if (!on_repeat_ || !on_repeat_(key.text_, fault)) return duplicates_.add(fault);
      std::erase_if(map.setting.children_,
                    [&](const Setting& old) { return old.key_ == key.text_; });
    }
    value.key_ = key.text_;
    value.line_ = key.line_;
    value.column_ = key.column_;
    map.setting.children_.push_back(std::move(value));
  }

  std::shared_ptr<const std::string> file_;
  Setting::Stream stream_;
  Setting::OnRepeat on_repeat_;
  Setting root_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Setting> anchors_;
  std::size_t copied_bytes_ = 0;
  Diagnostics duplicates_;
};

Setting Setting::load(const fs::path& file, std::size_t limit) {
  return parse(read_user_file(file, limit), file);
}

Setting Setting::parse(std::string_view yaml, const std::string& file_name) {
  return parse(yaml, file_name, {});
}

Setting Setting::parse(std::string_view yaml, const std::string& file_name, const Stream& stream,
                       const OnRepeat& on_repeat) {
  // yaml-cpp reads UTF-16 by itself, but takes a lone CR for part of a line.
  const bool cr_only = !contains(yaml, "\n");
  std::istringstream text(cr_only ? replace_all(yaml, "\r", "\n") : std::string(yaml));
  SettingBuilder builder(file_name, stream, on_repeat);
  try {
    YAML::Parser parser(text);
    // yaml-cpp yields empty documents without end after a stray comma.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents > 100) throw YAML::ParserException({}, "stray punctuation");
    }
  } catch (const YAML::Exception& error) {
    throw InputError(Diagnostic{
        file_name, error.mark.line + 1, error.mark.column + 1, "not valid YAML: " + error.msg,
        "Indent with spaces, not tabs, and all entries of one list equally. Quote any value that "
        "holds ':', '#' or brackets."});
  }
  return builder.take();
}

}  // namespace gauntlet::inline support
