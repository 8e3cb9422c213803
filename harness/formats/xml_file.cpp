#include "formats/xml_file.hpp"

#include <algorithm>

#include "support/encoding/decode.hpp"
#include "support/text.hpp"

namespace gauntlet::formats {

XmlFile::XmlFile(fs::path file, std::size_t limit)
    : file_(std::move(file)), text_(read_user_file(file_, limit)) {
  // A file that says it is UTF-8 may hold test data in any encoding, which must stay as it is.
  if (!contains(lowercase(text_.substr(0, 100)), "utf-8")) {
    if (auto decoded = decode(text_)) text_ = std::move(decoded->text);
  }
  const auto parsed = document_.load_buffer(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
  if (parsed) return;
  throw InputError(Diagnostic{file_, line_at(parsed.offset), 0,
                              std::string("not valid XML: ") + parsed.description(),
                              "Export it again."});
}

int XmlFile::line_at(std::ptrdiff_t offset) const {
  const auto end = text_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
  return static_cast<int>(std::count(text_.begin(), end, '\n')) + 1;
}

Diagnostic XmlFile::diagnostic(const pugi::xml_node& place, std::string cause,
                               std::string remedy) const {
  return {file_, line_at(place.offset_debug()), 0, std::move(cause), std::move(remedy)};
}

void XmlFile::fail(const pugi::xml_node& place, std::string cause, std::string remedy) const {
  throw InputError(diagnostic(place, std::move(cause), std::move(remedy)));
}

}  // namespace gauntlet::formats
